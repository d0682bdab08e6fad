import type { GraphNode } from '../../../parser/index.js';
import type { Layering } from './layers.js';
import type { MapFrame, Rect, Size } from './map.js';
import type { Region } from './regions.js';
import { heightOf, keptRows, packed, sizeOf, widthOf, wrapped, type Cell, type Rows } from './rows.js';

/** Between nodes. */
export const GAP = 16;
/** Rows of full-sized boxes stand further apart, so that the edges between them show. */
const EDGE_ROOM = 0.5;
const LEAST_TITLE = 34;
/** A frame's margin and title grow with its side, so that they still show when all of it is in view. */
const SHARE = { gap: 0.016, padding: 0.022, title: 0.07 };
/** A frame is widened to fill its row, but not to several times its size. */
const MOST_STRETCH = 1.6;

export interface Arranging {
  readonly layersOf: Layering;
  /** The sizes of the nodes of one region. */
  readonly cellsOf: (nodes: readonly GraphNode[]) => Cell[];
  /** The rows of each region. Those that are here already are kept, and the others are added. */
  readonly rows: Map<string, Rows>;
}

interface Measured extends Cell {
  readonly region: Region;
  readonly rows: Rows;
  readonly inner: ReadonlyMap<string, Measured>;
  readonly gap: number;
  readonly padding: number;
  readonly titleHeight: number;
}

export interface Places extends Size {
  readonly frames: MapFrame[];
  readonly nodes: Map<string, Rect & { readonly frame: MapFrame | undefined }>;
}

const sideOf = (cells: readonly Cell[]): number =>
  Math.sqrt(cells.reduce((sum, { width, height }) => sum + (width + GAP) * (height + GAP), 0));

/** A layer that needs several rows shares its nodes evenly among them. */
function layeredRows(nodes: readonly GraphNode[], cells: readonly Cell[], layersOf: Layering): Rows {
  const byId = new Map(cells.map((cell) => [cell.id, cell]));
  const pitch = (cells[0]?.width ?? 0) + GAP;
  const columns = Math.ceil(sideOf(cells) / pitch);
  return layersOf(nodes).flatMap((layer) => {
    const perRow = Math.ceil(layer.length / Math.ceil(layer.length / columns));
    const members = layer.flatMap(({ id }) => byId.get(id) ?? []);
    return wrapped(members, perRow * pitch, GAP);
  });
}

function rowsOfNodes({ id, nodes }: Region, { layersOf, cellsOf, rows }: Arranging): Rows {
  const before = rows.get(id) ?? [];
  const keptWidth = before[0]?.[0]?.width;
  const cells = cellsOf(nodes).map((cell) => ({ ...cell, height: cell.height * (1 + EDGE_ROOM) - GAP }));
  const sameWidth = cells.map((cell) => ({ ...cell, width: keptWidth ?? cell.width }));
  return keptRows(before, sameWidth, GAP) ?? layeredRows(nodes, cells, layersOf);
}

function measure(region: Region, arranging: Arranging): Measured {
  const { id, nodes, title } = region;
  const inner = region.inner.map((each) => measure(each, arranging));
  const cells = inner.map((each): Cell => ({ id: each.id, width: each.width, height: each.height }));
  const gap = Math.max(GAP, Math.round(sideOf(cells) * SHARE.gap));
  const rows = nodes.length
    ? rowsOfNodes(region, arranging)
    : (keptRows(arranging.rows.get(id) ?? [], cells, gap) ?? packed(cells, gap));
  arranging.rows.set(id, rows);
  const content = sizeOf(rows, gap);
  const side = Math.sqrt(content.width * content.height);
  const padding = title ? Math.max(GAP, Math.round(side * SHARE.padding)) : 0;
  const titleHeight = title ? Math.max(LEAST_TITLE, Math.round(side * SHARE.title)) : 0;
  return {
    id,
    width: content.width + 2 * padding,
    height: content.height + titleHeight + padding,
    region,
    rows,
    inner: new Map(inner.map((each) => [each.id, each])),
    gap,
    padding,
    titleHeight,
  };
}

function placeNodes({ rows, gap }: Measured, area: Rect, frame: MapFrame | undefined, places: Places): void {
  let { y } = area;
  for (const row of rows) {
    let x = area.x + (area.width - widthOf(row, gap)) / 2;
    for (const { id, width, height } of row) {
      const ownHeight = (height + gap) / (1 + EDGE_ROOM);
      places.nodes.set(id, { x, y: y + (heightOf(row) - ownHeight) / 2, width, height: ownHeight, frame });
      x += width + gap;
    }
    y += heightOf(row) + gap;
  }
}

/** Frames fill their row, so that their borders line up. */
function placeRegions({ rows, gap, inner }: Measured, area: Rect, frame: MapFrame | undefined, places: Places): void {
  let { y } = area;
  for (const row of rows) {
    const gaps = gap * (row.length - 1);
    const stretch = Math.min(
      row.length > 1 || rows.length > 1 ? MOST_STRETCH : Infinity,
      (area.width - gaps) / widthOf(row, 0),
    );
    const height = heightOf(row);
    let { x } = area;
    for (const cell of row) {
      const measured = inner.get(cell.id);
      if (measured) place(measured, { x, y, width: cell.width * stretch, height }, frame, places);
      x += cell.width * stretch + gap;
    }
    y += height + gap;
  }
}

function place(measured: Measured, rect: Rect, parent: MapFrame | undefined, places: Places): void {
  const { id, region, padding, titleHeight } = measured;
  const frame = region.title && { id, ...region.title, ...rect, parent, titleHeight };
  if (frame) places.frames.push(frame);
  const area = { ...rect, x: rect.x + padding, y: rect.y + titleHeight, width: rect.width - 2 * padding };
  const placeContent = region.nodes.length ? placeNodes : placeRegions;
  placeContent(measured, area, frame ?? parent, places);
}

/** Gives every region and node a place of its own, in time that grows with their number. */
export function placesOf(root: Region, arranging: Arranging): Places {
  const measured = measure(root, arranging);
  const { width, height } = measured;
  const places: Places = { width, height, frames: [], nodes: new Map() };
  place(measured, { x: 0, y: 0, width, height }, undefined, places);
  return places;
}
