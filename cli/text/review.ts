import {
  actionWord,
  briefPlace,
  causeLabel,
  isSelfEvident,
  changeEntriesOf,
  changesByRoot,
  edgeCounts,
  edgeLines,
  isGrave,
  lateReadLines,
  listed,
  mendedByBranch,
  reviewNotes,
  subjectOfEntry,
  UNSEEN_NOTE,
  where,
  type ChangeEntry,
  type Summary,
} from '../../analysis/index.js';
import { printable } from '../terminal.js';
import { capped, chainLines, indent, section, type TextView } from './layout.js';

function entryLines({ pen, isVerbose }: TextView, entry: ChangeEntry, hasRoots: boolean, width: number): string[] {
  const { change, roots, addresses } = entry;
  const colour = isGrave(change) ? 'red' : change.action === 'create' || change.action === 'move' ? 'green' : 'yellow';
  const subject = isVerbose ? listed(addresses, Infinity) : subjectOfEntry(entry);
  const inRoots = hasRoots ? ` in ${listed(roots, isVerbose ? Infinity : 3)}` : '';
  const head = `${pen.paint(colour, actionWord(change.action).padEnd(width))}  ${pen.prose(subject + inRoots)}`;
  const place = pen.paint('dim', printable(where(change.firstCause.location)));
  if (isSelfEvident(change)) return [`${head}  ${pen.paint('dim', briefPlace(change, printable))}`];
  const why = [pen.prose(entry.explanation), pen.prose(causeLabel(change)), place].filter(Boolean).join(' ');
  return [head, ...indent([why, ...(isVerbose ? chainLines(pen, change.chain) : [])], width + 2)];
}

/** What the plan will do, the worst first. */
export function planSection(view: TextView, summaries: readonly Summary[]): string[] {
  const { pen, isVerbose } = view;
  if (!summaries[0]?.since) return [];
  const entries = changeEntriesOf(changesByRoot(summaries));
  const width = entries.reduce((widest, { change }) => Math.max(widest, change.action.length), 0);
  const write = (entry: ChangeEntry): string[] => entryLines(view, entry, summaries.length > 1, width);
  const notes = [...reviewNotes(summaries), ...summaries.flatMap(lateReadLines).map((line) => `${line}.`)];
  return section(pen, 'The plan', [
    ...capped(entries, write, isVerbose ? Infinity : undefined),
    ...capped(notes, (note) => [pen.prose(note)]),
    pen.paint('dim', UNSEEN_NOTE),
  ]);
}

/** What the branch mends, and its edges behind a count. */
export function graphLines({ pen, isVerbose }: TextView, summaries: readonly Summary[]): string[] {
  const [mended, counts] = [mendedByBranch(summaries), edgeCounts(summaries)];
  const edges = isVerbose ? summaries.flatMap(edgeLines).map(pen.prose) : [];
  return [
    ...(mended ? ['', `${pen.paint('green', 'Mends')}: ${pen.prose(mended)}.`] : []),
    ...(counts && !isVerbose
      ? ['', pen.paint('dim', `${counts}. --verbose prints them.`)]
      : section(pen, counts, edges)),
  ];
}
