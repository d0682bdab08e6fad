import { memo, type ReactNode } from 'react';
import { counted, shortNames, withCommas, type DataSourceReport, type ShortNames } from '../../analysis/index.js';
import { Capped, Code, NAME_ROOM, Prose } from '../ui/index.js';
import { drawChain } from './drawing.js';
import { Chain, NodeLink, PlaceLink, Section } from './links.js';
import { Names } from './Names.js';

const READ_TONES = { plan: 'good', apply: 'caution', unknown: 'plain' };
/** More than this many that nothing holds back are folded. */
const MOST_UNFOLDED = 5;

function namesInReads(sources: readonly DataSourceReport[]): ShortNames {
  const linked = sources.flatMap(({ chain, knownAfterApply }) => [...chain, ...knownAfterApply]);
  const ids = [...sources.map(({ id }) => id), ...linked.map(({ node }) => node)];
  return shortNames(
    ids,
    sources.map(({ explanation }) => explanation),
  );
}

function DataSource({ source }: { readonly source: DataSourceReport }): ReactNode {
  const { id, read, reason, explanation, chain, knownAfterApply, location, hasInstances } = source;
  const draw = (): void =>
    drawChain(`When \`${id}\` is read, and why`, chain.length ? chain : [{ node: id }], location);
  return (
    <div className="stack tight">
      <div className="entry-head">
        <button className="node-link" title="Draw its chain of causes" onClick={draw}>
          <Code text={id} room={NAME_ROOM} />
        </button>
        <span className={`badge ${hasInstances ? READ_TONES[read] : 'plain'}`}>
          {hasInstances ? read : 'no instances'}
        </span>
      </div>
      <p className="small">
        <Prose text={explanation} room={NAME_ROOM} /> {reason && <code className="soft">({reason})</code>}
      </p>
      <Chain chain={chain} />
      {knownAfterApply.length > 0 && (
        <details className="small" open={knownAfterApply.length < 4}>
          <summary>Makes {counted(knownAfterApply.length, 'value')} “(known after apply)”</summary>
          <Capped items={knownAfterApply} className="chain plain-list">
            {({ node, attribute, location: place }) => (
              <>
                <code>{attribute}</code> of <NodeLink id={node} /> <PlaceLink place={place} />
              </>
            )}
          </Capped>
        </details>
      )}
    </div>
  );
}

export const DataSources = memo(function DataSources({
  sources,
}: {
  readonly sources: readonly DataSourceReport[];
}): ReactNode {
  if (!sources.length) return null;
  const readAt = (phase: DataSourceReport['read']): DataSourceReport[] =>
    sources.filter(({ read, hasInstances }) => hasInstances && read === phase);
  const late = [...readAt('apply'), ...readAt('unknown')];
  const unread = sources.filter(({ hasInstances }) => !hasInstances);
  const quiet = [...readAt('plan'), ...unread];
  const isFolding = quiet.length > MOST_UNFOLDED;
  const list = (some: readonly DataSourceReport[]): ReactNode => (
    <Capped items={some} className="entries">
      {(source) => <DataSource source={source} />}
    </Capped>
  );
  return (
    <Section title="Data sources" count={sources.length}>
      <Names of={sources} by={namesInReads}>
        {list(isFolding ? late : [...late, ...quiet])}
        {isFolding && (
          <details>
            <summary>
              {withCommas(quiet.length)} read during plan{unread.length > 0 && ', or not at all'}
            </summary>
            {list(quiet)}
          </details>
        )}
      </Names>
    </Section>
  );
});
