import {
  errorEntriesOf,
  notAboutOrder,
  reportedIn,
  summarise,
  withFixes,
  type Analysis,
  type ErrorEntry,
} from '../../analysis/index.js';
import type { Pen } from '../terminal.js';
import { briefFix } from './fixes.js';
import { capped, indent } from './layout.js';

const MOST_ENTRIES = 10;

/** The printed errors that no fix has answered. One whose finding was fixed counts as answered, though no source can prove it. */
export function errorsLeft(before: Analysis, after: Analysis): ErrorEntry[] {
  const earlier = reportedIn(before);
  const summary = withFixes(summarise(after), after, { cycle: () => false, finding: () => false });
  const reported = summary.reported?.filter(
    ({ finding, cycle, isMended, mayBeMended }, i) =>
      !isMended && !mayBeMended && !cycle && (!!finding || !(earlier[i]?.finding ?? earlier[i]?.cycle)),
  );
  return errorEntriesOf([{ ...summary, reported }]);
}

function entryLines(pen: Pen, entry: ErrorEntry): string[] {
  const { error, explaining, leads, remedy } = entry;
  if (error.kind === 'other') return ['', pen.prose(notAboutOrder(entry))];
  const fixes = explaining?.finding.fixes.flatMap((fix) => briefFix(pen, 'Fix:', fix)) ?? [];
  const tries = leads.flatMap((lead) => lead.fixes.flatMap((fix) => briefFix(pen, 'Try:', fix)));
  const why = fixes.length
    ? 'Not applied unasked. Take it with --fix.'
    : tries.length
      ? 'These are suspects, so none is applied unasked. Take one with --fix.'
      : undefined;
  const advice = [explaining?.message ?? error.explanation, remedy].flatMap((text) => (text ? pen.prose(text) : []));
  return [
    '',
    `Not fixed: ${pen.prose(error.title)}`,
    ...indent(why ? [...fixes, ...tries, pen.paint('yellow', why)] : advice),
  ];
}

export const errorsLeftLines = (pen: Pen, entries: readonly ErrorEntry[]): string[] =>
  capped(entries, (entry) => entryLines(pen, entry), MOST_ENTRIES);
