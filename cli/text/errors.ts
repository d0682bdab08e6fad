import {
  ALL_ROOTS,
  counted,
  notAboutOrder,
  pointerToCycle,
  problemOfEntry,
  standingOf,
  SUSPECTS_NOTE,
  where,
  writtenName,
  type CycleReport,
  type ErrorEntry,
  type FailedBlock,
} from '../../analysis/index.js';
import { printable } from '../terminal.js';
import { briefFix } from './fixes.js';
import { capped, chainLines, indent, type TextView } from './layout.js';
import { firstFew, inFull } from './problems.js';

const MOST_ENTRIES = 6;
const COLOURS = { Error: 'red', 'May be mended': 'yellow', Mended: 'green' } as const;

function blockLine({ pen }: TextView, { name = '', instances, error }: FailedBlock): string {
  const count = instances > 1 ? ` (${counted(instances, 'instance')})` : '';
  const place = where(error.source ?? error.location);
  return [place && pen.paint('dim', printable(place)), name && printable(writtenName(name)) + count]
    .filter(Boolean)
    .join('  ');
}

function suspectLines({ pen }: TextView, { leads, error: { suspects = [] } }: ErrorEntry): string[] {
  if (!leads.length) return [];
  const lines = leads.flatMap(({ sentence, fixes }, i) => [
    `${i + 1}. ${pen.prose(sentence)}`,
    ...indent(
      fixes.flatMap((fix) => briefFix(pen, 'Try:', fix)),
      3,
    ),
  ]);
  const rest = suspects.length - leads.length;
  return [
    `${pen.paint('bold', 'Suspects.')} ${SUSPECTS_NOTE}`,
    ...indent([...lines, ...(rest > 0 ? [`… and ${rest} more; --json has them`] : [])]),
  ];
}

function entryLines(view: TextView, entry: ErrorEntry, cycles: readonly CycleReport[], hasRoots: boolean): string[] {
  const { paint, prose } = view.pen;
  const { root, error, blocks, explaining, sentences, remedy } = entry;
  if (error.kind === 'other') return ['', prose(notAboutOrder(entry))];
  const place = hasRoots && root !== ALL_ROOTS ? ` in ${printable(root)}` : '';
  const standing = standingOf(error);
  const label = paint(COLOURS[standing], `${standing}${place}:`);
  return [
    '',
    paint('bold', `${label} ${prose(error.title)}`),
    ...indent([
      ...firstFew(view, blocks, (named) => named.map((block) => blockLine(view, block))),
      ...[...sentences, ...pointerToCycle(entry, cycles)].map((sentence) => prose(sentence)),
      ...indent(chainLines(view.pen, error.chain ?? [])),
      ...(explaining ? inFull(view, problemOfEntry(explaining), true) : []),
      ...(remedy ? [`${paint('green', 'What to do:')} ${prose(remedy)}`] : []),
      ...suspectLines(view, entry),
      ...(entry.wanted ? [prose(entry.wanted)] : []),
    ]),
  ];
}

/** The printed errors. `cycles` are in the order in which the report numbers them. */
export function errorLines(
  view: TextView,
  entries: readonly ErrorEntry[],
  cycles: readonly CycleReport[],
  hasRoots: boolean,
): string[] {
  return capped(
    entries,
    (entry) => entryLines(view, entry, cycles, hasRoots),
    view.isVerbose ? Infinity : MOST_ENTRIES,
  );
}
