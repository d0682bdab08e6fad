// Rows of boxes: the one arrangement that the map has, for nodes and for frames alike.
import type { Size } from './map.js';

export interface Cell extends Size {
  readonly id: string;
}

export type Rows = readonly (readonly Cell[])[];

/** Frames are rather wide than tall, which leaves room for their names. */
const BEST_ASPECT = 1.35;

export const widthOf = (row: readonly Cell[], gap: number): number =>
  row.reduce((sum, { width }) => sum + width + gap, -gap);

export const heightOf = (row: readonly Cell[]): number => row.reduce((most, { height }) => Math.max(most, height), 0);

export function sizeOf(rows: Rows, gap: number): Size {
  return {
    width: rows.reduce((most, row) => Math.max(most, widthOf(row, gap)), 0),
    height: rows.reduce((sum, row) => sum + heightOf(row) + gap, rows.length ? -gap : 0),
  };
}

/** Breaks the cells into rows as text breaks into lines. */
export function wrapped(cells: readonly Cell[], width: number, gap: number): Cell[][] {
  const rows: Cell[][] = [];
  let room = -1;
  for (const cell of cells) {
    if (cell.width > room) {
      rows.push([]);
      room = width;
    }
    rows.at(-1)?.push(cell);
    room -= cell.width + gap;
  }
  return rows;
}

/** Shares out a rectangle among areas as a treemap does: the largest first, in rows that are as wide as the whole. */
export function sharedOut(parts: readonly { readonly id: string; readonly area: number }[], aspect: number): Rows {
  const areaOf = (row: typeof parts): number => row.reduce((sum, { area }) => sum + area, 0);
  const width = Math.sqrt(areaOf(parts) * aspect);
  const cellsOf = (row: typeof parts): Cell[] => {
    const height = areaOf(row) / width;
    return row.map(({ id, area }) => ({ id, width: area / height, height }));
  };
  const awkwardness = (row: typeof parts): number =>
    Math.max(...cellsOf(row).map((cell) => Math.abs(Math.log(cell.width / cell.height / BEST_ASPECT))));
  const rows: (typeof parts)[] = [];
  for (const part of parts.toSorted((a, b) => b.area - a.area)) {
    const last = rows.at(-1);
    if (last && awkwardness([...last, part]) <= awkwardness(last)) rows[rows.length - 1] = [...last, part];
    else rows.push([part]);
  }
  return rows.map(cellsOf);
}

/** Fills a row up, so that the next new cells join it without moving those that are there. */
function withEmptyPlaces(row: readonly Cell[], width: number, gap: number): readonly Cell[] {
  const last = row.at(-1);
  if (!last) return row;
  const length = Math.floor((width - widthOf(row, gap)) / (last.width + gap));
  return [...row, ...Array.from({ length }, () => ({ ...last, id: '' }))];
}

/**
 * The rows as they were before an edit. A new cell takes the place of one that has gone, or else goes below the rest,
 * and a place that nothing takes stays empty. Undefined when most of the cells are new.
 */
export function keptRows(before: Rows, cells: readonly Cell[], gap: number): Rows | undefined {
  const known = new Set(before.flat().map(({ id }) => id));
  const added = cells.filter(({ id }) => !known.has(id));
  if (added.length > known.size || added.length === cells.length) return undefined;
  const present = new Map(cells.map((cell) => [cell.id, cell]));
  const kept = before.map((row) => row.map((old) => present.get(old.id) ?? added.shift() ?? old));
  const { width } = sizeOf(before, gap);
  return [...kept, ...wrapped(added, width, gap).map((row) => withEmptyPlaces(row, width, gap))];
}
