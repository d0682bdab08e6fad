import { useMemo, type ReactNode } from 'react';
import {
  counted,
  effectGroups,
  failureNotes,
  graveImpactNotes,
  impactNotes,
  readerHeadline,
  readerNotes,
  shortNames,
  withCommas,
  writtenName,
  type EffectGroup,
  type ImpactReport,
  type ReaderReport,
  type ShortNames,
} from '../../analysis/index.js';
import { parseAddress } from '../../parser/index.js';
import { Capped, Code, NAME_ROOM, Prose } from '../ui/index.js';
import { NodeLink, PlaceLink } from './links.js';
import { Names } from './Names.js';
import { seekFinding } from './sought-finding.js';

/** What is surely replaced is listed further than the rest. */
const FIRST_REPLACED = 20;
const FIRST_OTHERS = 3;
const FIRST_READERS = 5;

const namesInImpact = ({ effects }: Pick<ImpactReport, 'effects'>): ShortNames =>
  shortNames(
    effects.map(({ id }) => id),
    effects.map(({ explanation }) => explanation),
  );

/** What is in another root is not in this graph, so only its place is a link. */
function Name({ id, isElsewhere }: { readonly id: string; readonly isElsewhere: boolean }): ReactNode {
  return isElsewhere ? <Code text={writtenName(id)} room={NAME_ROOM} /> : <NodeLink id={id} />;
}

/** Several with one explanation are counted, by their type if they share it, which their short names may leave out. */
function Reason({
  reason: { explanation, effects },
  first,
  isElsewhere,
}: {
  readonly reason: EffectGroup['reasons'][number];
  readonly first: number;
  readonly isElsewhere: boolean;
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
          <Name id={only.id} isElsewhere={isElsewhere} />
        ) : (
          <h4 className="small">
            <Prose text={`${several}, each:`} />
          </h4>
        )}
      </div>
      <p className="soft small">
        <Prose text={explanation} room={NAME_ROOM} /> <PlaceLink place={only?.location} />
      </p>
      <Capped items={only ? [] : effects} first={first} className="affected">
        {({ id, location }) => (
          <>
            <Name id={id} isElsewhere={isElsewhere} /> <PlaceLink place={location} />
          </>
        )}
      </Capped>
    </>
  );
}

function Group({
  group: { label, tone, isFolded, effects, reasons },
  isElsewhere = false,
}: {
  readonly group: EffectGroup;
  readonly isElsewhere?: boolean;
}): ReactNode {
  const first = tone === 'bad' ? FIRST_REPLACED : FIRST_OTHERS;
  return (
    <details className="effects" open={!isFolded}>
      <summary>
        <span className={`badge ${tone}`}>{label}</span> {withCommas(effects.length)}
      </summary>
      <Capped items={reasons} first={first}>
        {(reason) => <Reason reason={reason} first={first} isElsewhere={isElsewhere} />}
      </Capped>
    </details>
  );
}

function Reader({ reader }: { readonly reader: ReaderReport }): ReactNode {
  return (
    <Names of={reader} by={namesInImpact}>
      <div className="stack">
        <p>
          <Prose text={readerHeadline(reader)} /> <PlaceLink place={reader.reads[0]?.location} />
        </p>
        {readerNotes(reader).map((note, i) => (
          <p key={note} className={i < reader.preventDestroy.length ? 'callout bad' : 'soft small'}>
            <Prose text={note} />
          </p>
        ))}
        {effectGroups(reader.effects).map((group) => (
          <Group key={group.label} group={group} isElsewhere />
        ))}
      </div>
    </Names>
  );
}

function Note({ note, impact }: { readonly note: string; readonly impact: ImpactReport }): ReactNode {
  const failure = failureNotes(impact).find((each) => each.note === note);
  if (!failure) return <Prose text={note} />;
  return (
    <>
      <Prose text={failure.lead} />{' '}
      <button className="link" onClick={() => seekFinding(failure.finding)}>
        <Prose text={failure.pointer} />
      </button>
    </>
  );
}

export function Impact({ impact }: { readonly impact: ImpactReport }): ReactNode {
  const groups = useMemo(() => effectGroups(impact.effects), [impact]);
  const grave = graveImpactNotes(impact).length;
  return (
    <Names of={impact} by={namesInImpact}>
      <Capped items={impactNotes(impact)} first={Math.max(4, grave)}>
        {(note, i) => (
          <p className={`callout ${i < grave ? 'bad' : 'plain'}`}>
            <Note note={note} impact={impact} />
          </p>
        )}
      </Capped>
      {groups.map((group) => (
        <Group key={group.label} group={group} />
      ))}
      {impact.readers.length > 0 && <h4>Then, in {counted(impact.readers.length, 'other root')}</h4>}
      <Capped items={impact.readers} first={FIRST_READERS} className="entries">
        {(reader) => <Reader reader={reader} />}
      </Capped>
    </Names>
  );
}
