import { useMemo, type ReactNode } from 'react';
import {
  actionWord,
  causeLabel,
  changeCounts,
  changeEntriesOf,
  counted,
  isGrave,
  shortNames,
  where,
  type ChangeEntry,
  type ShortNames,
} from '../../analysis/index.js';
import type { Reviewed } from '../../analysis/workbench/index.js';
import { withoutInstanceKeys } from '../../parser/index.js';
import type { Simulated } from '../engine/index.js';
import { Capped, Code, NAME_ROOM, Prose } from '../ui/index.js';
import { useWorkspace } from '../workspace/index.js';
import { FixCard } from './FixCard.js';
import { NodeLink, PlaceLink, Section } from './links.js';
import { Names } from './Names.js';

const FIRST_ENTRIES = 5;

function namesInEntries(entries: readonly ChangeEntry[]): ShortNames {
  return shortNames(
    entries.map(({ change }) => change.address),
    entries.map(({ change }) => change.explanation),
  );
}

function Entry({ entry: { change, addresses, explanation } }: { readonly entry: ChangeEntry }): ReactNode {
  const { address, action, firstCause, isBlockGone } = change;
  const tone =
    isGrave(change) && action !== 'may-change' ? 'bad' : action === 'create' || action === 'move' ? 'good' : 'caution';
  const others = addresses.length - 1;
  return (
    <div className="stack tight">
      <div className="entry-head">
        <span>
          {isBlockGone ? (
            <Code text={address} room={NAME_ROOM} />
          ) : (
            <NodeLink id={withoutInstanceKeys(address)} name={address} />
          )}
          {others > 0 && (
            <span className="soft small" title={addresses.slice(1, 30).join('\n')}>
              {' '}
              and {counted(others, 'other')}
            </span>
          )}
        </span>
        <span className={`badge ${tone}`}>{actionWord(action)}</span>
      </div>
      <p className="small">
        <Prose text={`${explanation} ${causeLabel(change)} `} room={NAME_ROOM} />
        {firstCause.kind === 'removed' ? where(firstCause.location) : <PlaceLink place={firstCause.location} />}
      </p>
    </div>
  );
}

function Entries({ entries }: { readonly entries: readonly ChangeEntry[] }): ReactNode {
  return (
    <Names of={entries} by={namesInEntries}>
      <Capped items={entries} first={FIRST_ENTRIES} className="entries">
        {(entry) => <Entry entry={entry} />}
      </Capped>
    </Names>
  );
}

/** What was asked for is folded. So is what a move to another root causes until its script has run. */
function partsOf(review: Reviewed | undefined, hasScript: boolean): Record<'open' | 'folded', ChangeEntry[]> {
  const entries = changeEntriesOf([['.', review?.changes ?? []]]);
  if (entries.every(({ change }) => change.action === 'move')) return { open: [], folded: entries };
  const isFolded = ({ change: { action } }: ChangeEntry): boolean =>
    hasScript && (action === 'forget' || action === 'may-change');
  return { open: entries.filter((entry) => !isFolded(entry)), folded: entries.filter(isFolded) };
}

interface Props {
  readonly review: Reviewed | undefined;
  readonly simulation: Simulated | undefined;
}

/** What Terraform would do with the edits since the files were opened. Where it would do nothing, nothing is shown. */
export function Review({ review, simulation }: Props): ReactNode {
  const isScriptApplied = useWorkspace(({ applied }) => applied.some((fix) => fix.migration?.script && !fix.isSaved));
  const hasScript = isScriptApplied || !!simulation?.steps.some(({ consequences }) => consequences?.migration?.script);
  const { open, folded } = useMemo(() => partsOf(review, hasScript), [review, hasScript]);
  if (!review || open.length + folded.length === 0) return null;
  return (
    <Section title="The next plan">
      <p>
        {hasScript && 'Without the script: '}
        {changeCounts(review.changes)}.
      </p>
      {open.length > 0 && <Entries entries={open} />}
      {folded.length > 0 && (
        <details className="small">
          <summary>{folded[0]?.change.action === 'move' ? 'What moves' : 'What is forgotten or may change'}</summary>
          <Entries entries={folded} />
        </details>
      )}
      {review.fixes.map((fix, i) => (
        <FixCard key={fix.id} fix={fix} isBest={i === 0} />
      ))}
      <p className="soft small">As if the files were applied as you opened them. Drift and state are not seen.</p>
    </Section>
  );
}
