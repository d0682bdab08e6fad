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
import { withoutInstanceKeys } from '../../parser/index.js';
import { Capped, Code, NAME_ROOM, Prose } from '../ui/index.js';
import { FixCard } from './FixCard.js';
import { NodeLink, PlaceLink, Section } from './links.js';
import { Names } from './Names.js';
import { useReview } from './use-review.js';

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

/** What Terraform would do with the edits since the files were opened. Where it would do nothing, nothing is shown. */
export function Review(): ReactNode {
  const review = useReview();
  const entries = useMemo(() => changeEntriesOf([['.', review?.changes ?? []]]), [review]);
  if (!review || !entries.length) return null;
  const list = (
    <Names of={entries} by={namesInEntries}>
      <Capped items={entries} first={FIRST_ENTRIES} className="entries">
        {(entry) => <Entry entry={entry} />}
      </Capped>
    </Names>
  );
  const onlyMoves = entries.every(({ change }) => change.action === 'move');
  return (
    <Section title="The next plan">
      <p>{changeCounts(review.changes)}.</p>
      {onlyMoves ? (
        <details className="small">
          <summary>What moves</summary>
          {list}
        </details>
      ) : (
        list
      )}
      {review.fixes.map((fix, i) => (
        <FixCard key={fix.id} fix={fix} isBest={i === 0} />
      ))}
      <p className="soft small">As if the files were applied as you opened them. Drift and state are not seen.</p>
    </Section>
  );
}
