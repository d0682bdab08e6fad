import { useMemo, type ReactNode } from 'react';
import {
  counted,
  effectGroups,
  impactNotes,
  shortNames,
  withCommas,
  type EffectGroup,
  type ImpactReport,
  type ShortNames,
} from '../../analysis/index.js';
import { parseAddress } from '../../parser/index.js';
import { Capped, NAME_ROOM, Prose } from '../ui/index.js';
import { NodeLink, PlaceLink } from './links.js';
import { Names } from './Names.js';

/** What is surely replaced is listed further than the rest. */
const FIRST_REPLACED = 20;
const FIRST_OTHERS = 3;

const namesInImpact = ({ effects }: ImpactReport): ShortNames =>
  shortNames(
    effects.map(({ id }) => id),
    effects.map(({ explanation }) => explanation),
  );

/** Several with one explanation are counted, by their type if they share it, which their short names may leave out. */
function Reason({
  reason: { explanation, effects },
  first,
}: {
  readonly reason: EffectGroup['reasons'][number];
  readonly first: number;
}): ReactNode {
  const only = effects.length === 1 ? effects[0] : undefined;
  const [type, otherType] = new Set(effects.map(({ id }) => parseAddress(id).type));
  const several =
    type && otherType === undefined
      ? `${withCommas(effects.length)} of \`${type}\``
      : counted(effects.length, 'object');
  return (
    <>
      <div className="entry-head">
        {only ? (
          <NodeLink id={only.id} />
        ) : (
          <h4 className="small">
            <Prose text={several} />
          </h4>
        )}
      </div>
      <p className="soft small">
        <Prose text={explanation} room={NAME_ROOM} /> <PlaceLink place={only?.location} />
      </p>
      <Capped items={only ? [] : effects} first={first} className="affected">
        {({ id, location }) => (
          <>
            <NodeLink id={id} /> <PlaceLink place={location} isBrief />
          </>
        )}
      </Capped>
    </>
  );
}

function Group({ group: { label, tone, isFolded, effects, reasons } }: { readonly group: EffectGroup }): ReactNode {
  const first = tone === 'bad' ? FIRST_REPLACED : FIRST_OTHERS;
  return (
    <details className="effects" open={!isFolded}>
      <summary>
        <span className={`badge ${tone}`}>{label}</span> {withCommas(effects.length)}
      </summary>
      <Capped items={reasons} first={first}>
        {(reason) => <Reason reason={reason} first={first} />}
      </Capped>
    </details>
  );
}

export function Impact({ impact }: { readonly impact: ImpactReport }): ReactNode {
  const groups = useMemo(() => effectGroups(impact.effects), [impact]);
  return (
    <Names of={impact} by={namesInImpact}>
      <Capped items={impactNotes(impact)} first={Math.max(4, impact.preventDestroy.length)}>
        {(note, i) => (
          <p className={`callout ${i < impact.preventDestroy.length ? 'bad' : 'plain'}`}>
            <Prose text={note} />
          </p>
        )}
      </Capped>
      {groups.map((group) => (
        <Group key={group.label} group={group} />
      ))}
    </Names>
  );
}
