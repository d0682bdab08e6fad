// The rows of each region, and so its size.
import type { GraphNode } from '../../../parser/index.js';
import type { Layering } from './layers.js';
import type { Region } from './region.js';
import { keptRows, sharedOut, sizeOf, wrapped, type Cell, type Rows } from './rows.js';

/** Between nodes. */
const GAP = 22;
const LEAST_TITLE = 44;
/** Titles and unfilled rows make a region taller than it was meant to be, so this gives about a square. */
const WHOLE_ASPECT = 1.3;
/** A frame's margins and title grow with its side, so that they still show when all of it is in view. */
const SHARE = { gap: 0.016, gapOfEach: 0.1, padding: 0.02, title: 0.06 };

export interface Arranging {
  readonly layersOf: Layering;
  /** A layer of up to this many nodes is one row, whatever shape that gives its region. */
  readonly unbroken: number;
  /** The room that each node of one region takes. */
  readonly cellsOf: (nodes: readonly GraphNode[]) => Cell[];
  /** The rows of each region. Those that are here already are kept, and the others are added. */
  readonly rows: Map<string, Rows>;
}

interface Margins {
  readonly gap: number;
  readonly padding: number;
  readonly titleHeight: number;
}

/** A region with the area that it needs, whatever its shape. */
interface Weighed extends Margins {
  readonly id: string;
  readonly region: Region;
  readonly cells: readonly Cell[];
  readonly inner: readonly Weighed[];
  readonly contentArea: number;
  readonly area: number;
}

export interface Measured extends Cell, Margins {
  readonly region: Region;
  readonly rows: Rows;
  readonly inner: ReadonlyMap<string, Measured>;
}

function weigh(region: Region, arranging: Arranging): Weighed {
  const { id, title } = region;
  const cells = arranging.cellsOf(region.nodes);
  const inner = region.inner.map((each) => weigh(each, arranging));
  const areas = [...cells.map(({ width, height }) => (width + GAP) * (height + GAP)), ...inner.map(({ area }) => area)];
  const contentArea = areas.reduce((sum, area) => sum + area, 0);
  const side = Math.sqrt(contentArea);
  const gapShare = Math.min(SHARE.gap, SHARE.gapOfEach / Math.sqrt(inner.length));
  const gap = cells.length ? GAP : Math.max(GAP, Math.round(side * gapShare));
  const padding = title ? Math.max(GAP, Math.round(side * SHARE.padding)) : 0;
  const titleHeight = title ? Math.max(LEAST_TITLE, Math.round(side * SHARE.title)) : 0;
  const area = (side + 2 * padding + gap) * (side + titleHeight + padding + gap);
  return { id, region, cells, inner, contentArea, area, gap, padding, titleHeight };
}

/** A layer that needs several rows shares its nodes evenly among them. */
function layeredRows({ region, cells, contentArea }: Weighed, aspect: number, { layersOf, unbroken }: Arranging): Rows {
  const byId = new Map(cells.map((cell) => [cell.id, cell]));
  const pitch = (cells[0]?.width ?? 0) + GAP;
  const columns = Math.max(unbroken, Math.round(Math.sqrt(contentArea * aspect) / pitch));
  return layersOf(region.nodes).flatMap((layer) => {
    const perRow = Math.ceil(layer.length / Math.ceil(layer.length / columns));
    const members = layer.flatMap(({ id }) => byId.get(id) ?? []);
    return wrapped(members, perRow * pitch, GAP);
  });
}

function rowsOfNodes(weighed: Weighed, aspect: number, arranging: Arranging): Rows {
  const before = arranging.rows.get(weighed.id) ?? [];
  const keptWidth = before[0]?.[0]?.width;
  const sameWidth = weighed.cells.map((cell) => ({ ...cell, width: keptWidth ?? cell.width }));
  return keptRows(before, sameWidth, GAP) ?? layeredRows(weighed, aspect, arranging);
}

/** `aspect` is the shape that would fit it best among its siblings, as width over height. */
function measure(weighed: Weighed, aspect: number, arranging: Arranging): Measured {
  const { id, region, gap, padding, titleHeight } = weighed;
  const shares = sharedOut(weighed.inner, aspect);
  const aspects = new Map(shares.flat().map((share) => [share.id, share.width / share.height]));
  const inner = new Map(weighed.inner.map((each) => [each.id, measure(each, aspects.get(each.id) ?? 1, arranging)]));
  const cellOf = (share: Cell): Cell => {
    const { width, height } = inner.get(share.id) ?? share;
    return { id: share.id, width, height };
  };
  const fresh = shares.map((row) => row.map(cellOf));
  const rows = region.nodes.length
    ? rowsOfNodes(weighed, aspect, arranging)
    : (keptRows(arranging.rows.get(id) ?? [], fresh.flat(), gap) ?? fresh);
  arranging.rows.set(id, rows);
  const content = sizeOf(rows, gap);
  const size = { width: content.width + 2 * padding, height: content.height + titleHeight + padding };
  return { id, ...size, region, rows, inner, gap, padding, titleHeight };
}

export const measureAll = (root: Region, arranging: Arranging): Measured =>
  measure(weigh(root, arranging), WHOLE_ASPECT, arranging);
