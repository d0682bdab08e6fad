import {
  isVariablesFile,
  where,
  withShortNames,
  writtenName,
  type LinkReport,
  type Place,
  type ShortNames,
} from '../../analysis/index.js';
import { isBinary } from '../../parser/index.js';
import { printable, type Pen } from '../terminal.js';

const MOST_LISTED = 40;
const WIDEST_EXCERPT = 160;

/** The longest that an address in a sentence is printed whole. */
export const NAME_ROOM = 44;

/** How a report is printed. */
export interface TextView {
  readonly pen: Pen;
  readonly textAt: TextAt;
  readonly isVerbose: boolean;
}

/** A pen that shortens the addresses in its sentences. */
export function shortening(pen: Pen, names: ShortNames): Pen {
  return { ...pen, brief: (text) => pen.prose(withShortNames(text, names, NAME_ROOM)) };
}

export const indent = (lines: readonly string[], by = 2): string[] =>
  lines.map((line) => (line ? ' '.repeat(by) + line : line));

export function capped<T>(items: readonly T[], write: (item: T, i: number) => string[], most = MOST_LISTED): string[] {
  return [
    ...items.slice(0, most).flatMap(write),
    ...(items.length > most ? [`… and ${items.length - most} more; --json has them all`] : []),
  ];
}

/** A titled part of the report, or nothing when it has no lines. */
export function section({ paint }: Pen, title: string, lines: readonly string[]): string[] {
  return lines.length ? ['', paint('bold', title), ...indent(lines)] : [];
}

/** The text of the file that a place is in. */
export type TextAt = (place: Place) => string | undefined;

/** A place with its line of source, and the part that matters underlined. */
export function excerpt({ paint }: Pen, textAt: TextAt, place: Place | undefined): string[] {
  if (!place) return [];
  const text = textAt(place);
  // Any line of a variable file may hold a sensitive value.
  if (text === undefined || isVariablesFile(place.file) || isBinary(text))
    return [paint('dim', printable(where(place)))];
  const whole = (
    text
      .replace(/^\uFEFF/, '')
      .split('\n', place.line)
      .at(-1) ?? ''
  )
    .trimEnd()
    .replaceAll('\t', ' ');
  const from = Math.max(whole.length - whole.trimStart().length, place.column > WIDEST_EXCERPT ? place.column - 40 : 0);
  const line = printable(whole.slice(from, from + WIDEST_EXCERPT));
  const start = Math.max(0, place.column - 1 - from);
  const end = Math.min(line.length, place.endLine === place.line ? place.endColumn - 1 - from : Infinity);
  const margin = printable(where(place));
  return [
    `${paint('dim', `${margin} │`)} ${line}`,
    `${' '.repeat(margin.length)} ${paint('dim', '│')} ${' '.repeat(start)}${paint('red', '^'.repeat(Math.max(1, end - start)))}`,
  ];
}

export const chainLines = ({ paint }: Pen, chain: readonly LinkReport[]): string[] =>
  capped(chain.slice(1), ({ node, location }) => [
    `→ ${printable(writtenName(node))} ${paint('dim', printable(where(location)))}`.trimEnd(),
  ]);
