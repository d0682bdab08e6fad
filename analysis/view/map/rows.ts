// Rows of boxes: the one arrangement that the map has, for nodes and for frames alike.
import type { Size } from './map.js';

export interface Cell extends Size {
  readonly id: string;
}

export type Rows = readonly (readonly Cell[])[];

/** The widths that are tried, as multiples of the side of a square with the same area. */
const WIDTHS = [0.9, 1, 1.1, 1.2, 1.35, 1.5];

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

/** The tallest first, in the rows that come nearest to a small square. */
export function packed(cells: readonly Cell[], gap: number): Rows {
  const sorted = cells.toSorted((a, b) => b.height - a.height || b.width - a.width);
  const side = Math.sqrt(cells.reduce((sum, { width, height }) => sum + (width + gap) * (height + gap), 0));
  const costOf = (rows: Rows): number => {
    const { width, height } = sizeOf(rows, gap);
    return Math.max(width, height) * Math.sqrt(width * height);
  };
  const candidates = WIDTHS.map((factor) => wrapped(sorted, side * factor, gap));
  return candidates.reduce((best, rows) => (costOf(rows) < costOf(best) ? rows : best));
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
  const last = kept.pop() ?? [];
  const width = sizeOf(before, gap).width;
  return [...kept, ...wrapped([...last, ...added], Math.max(width, widthOf(last, gap)), gap)];
}
