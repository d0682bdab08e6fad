import type { CycleReport, FixReport } from '../diagnosis/index.js';
import { counted } from '../editing/index.js';
import { inRoot } from './markdown-cycles.js';
import type { MarkdownPen } from './markdown-pen.js';
import {
  notAboutOrder,
  pointerToCycle,
  standingOf,
  SUSPECTS_NOTE,
  type ErrorEntry,
  type FailedBlock,
} from './reported.js';

const MOST_ENTRIES = 10;
const MOST_BLOCKS = 5;

function blockWords({ code, at }: MarkdownPen, { name = '', instances, error }: FailedBlock): string {
  const count = instances > 1 ? `, ${counted(instances, 'instance')}` : '';
  return `${code(name)}${at(error.source ?? error.location)}${count}`.trim();
}

const fixWords = ({ prose }: MarkdownPen, word: string, [fix]: readonly FixReport[]): string =>
  fix ? `\n  - **${word}:** ${prose(fix.title)} (${fix.safety})` : '';

function entryLines(pen: MarkdownPen, entry: ErrorEntry, cycles: readonly CycleReport[], hasRoots: boolean): string[] {
  const { code, prose, at, bullets } = pen;
  const { root, error, blocks, explaining, sentences, remedy, leads } = entry;
  if (error.kind === 'other') return [prose(notAboutOrder(entry))];
  const named = blocks.slice(0, MOST_BLOCKS).map((block) => blockWords(pen, block));
  const rest = blocks.length - named.length;
  const chain = error.chain?.map(({ node }) => code(node)).slice(0, pen.room.entries);
  const { finding, message = '' } = explaining ?? {};
  return [
    `### ${standingOf(error)}${hasRoots ? inRoot(pen, root) : ''}: ${prose(error.title)}`,
    named.join(', ') + (rest ? ` and ${rest} more` : ''),
    ...[...sentences, ...pointerToCycle(entry, cycles)].map(prose),
    chain?.join(' → ') ?? '',
    ...bullets(
      finding
        ? [`${code(finding.rule)}${at(finding.location)}: ${prose(message)}${fixWords(pen, 'Fix', finding.fixes)}`]
        : [],
    ),
    remedy ? `**What to do:** ${prose(remedy)}` : '',
    prose(entry.wanted ?? ''),
    leads.length ? `**Suspects.** ${SUSPECTS_NOTE}` : '',
    ...bullets(leads.map(({ sentence, fixes }) => `${prose(sentence)}${fixWords(pen, 'Try', fixes)}`)),
  ].filter(Boolean);
}

/** `cycles` are in the order in which the report numbers them. */
export function errorSections(
  pen: MarkdownPen,
  entries: readonly ErrorEntry[],
  cycles: readonly CycleReport[],
  hasRoots: boolean,
): string[] {
  const shown = entries.slice(0, Math.min(MOST_ENTRIES, pen.room.entries));
  const rest = entries.slice(shown.length).reduce((sum, { count }) => sum + count, 0);
  const lines = shown.flatMap((entry) => entryLines(pen, entry, cycles, hasRoots));
  return rest ? [...lines, `### Left out: ${counted(rest, 'more error')}`] : lines;
}
