/** Text by path. Paths use `/`, and each text keeps its own line ends and byte order mark. */
export type Files = ReadonlyMap<string, string>;

/** Offsets in UTF-16 code units; `end` is exclusive. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

export interface Span extends Range {
  readonly file: string;
}

/** Lines and columns count from 1. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export type Locator = (span: Pick<Span, 'file' | 'start'>) => Location;

export function spanOf(file: string, { start, end }: Range): Span {
  return { file, start, end };
}

export function within(inner: Range, outer: Range): boolean {
  return inner.start >= outer.start && inner.end <= outer.end;
}

function lineStarts(text: string): number[] {
  const starts = [text.startsWith('\uFEFF') ? 1 : 0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return starts;
}

export function createLocator(files: Files): Locator {
  const indexes = new Map<string, number[]>();
  return ({ file, start }) => {
    let starts = indexes.get(file);
    if (!starts) indexes.set(file, (starts = lineStarts(files.get(file) ?? '')));
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= start) low = middle;
      else high = middle - 1;
    }
    return { file, line: low + 1, column: Math.max(1, start - (starts[low] ?? 0) + 1) };
  };
}
