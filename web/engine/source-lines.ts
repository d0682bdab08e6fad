// During a simulation the diagnosis is of edited text, while the editor shows the source.
import { editsBetween } from '../../analysis/index.js';
import type { Files, Location } from '../../parser/index.js';

/** From `line` of the simulated file on, `added` lines stand for `removed` lines of the source. */
export interface LineChange {
  readonly file: string;
  readonly line: number;
  readonly added: number;
  readonly removed: number;
}

const lineCount = (text: string): number => text.match(/[^\n]*\n|[^\n]+/g)?.length ?? 0;

/** In the order of their lines. */
export function lineChangesBetween(source: Files, simulated: Files): LineChange[] {
  const reached = new Map<string, { offset: number; line: number }>();
  return editsBetween(source, simulated).map(({ file, start, end, text }) => {
    const old = source.get(file) ?? '';
    const last = reached.get(file) ?? { offset: 0, line: 1 };
    const line = last.line + lineCount(old.slice(last.offset, start));
    const added = lineCount(text);
    reached.set(file, { offset: end, line: line + added });
    return { file, line, added, removed: lineCount(old.slice(start, end)) };
  });
}

/** The line that a jump to this simulated one lands on. An added line leads to the place of its edit. */
export function lineInSource(changes: readonly LineChange[], place: Pick<Location, 'file' | 'line'>): number {
  let growth = 0;
  for (const { line, added, removed } of changes.filter(({ file }) => file === place.file)) {
    if (place.line < line) break;
    if (place.line < line + added) return line - growth;
    growth += added - removed;
  }
  return place.line - growth;
}
