import type { MapFrame, Rect, Size } from './map.js';
import type { Measured } from './measure.js';
import { heightOf, widthOf } from './rows.js';

/** A frame is widened to fill its row, but not to several times its size. */
const MOST_STRETCH = 2;

export interface Places extends Size {
  readonly frames: MapFrame[];
  /** The room of each node, which is taller than its box. */
  readonly nodes: Map<string, Rect & { readonly frame: MapFrame | undefined }>;
}

function placeNodes({ rows, gap }: Measured, area: Rect, frame: MapFrame | undefined, places: Places): void {
  let { y } = area;
  for (const row of rows) {
    const height = heightOf(row);
    let x = area.x + (area.width - widthOf(row, gap)) / 2;
    for (const { id, width } of row) {
      places.nodes.set(id, { x, y, width, height, frame });
      x += width + gap;
    }
    y += height + gap;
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

/** Gives every region and node a place of its own. */
export function placesOf(root: Measured): Places {
  const { width, height } = root;
  const places: Places = { width, height, frames: [], nodes: new Map() };
  place(root, { x: 0, y: 0, width, height }, undefined, places);
  return places;
}
