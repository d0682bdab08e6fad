import { distance, grown, holds, overlap, rectAround, type Point, type Rect, type Size } from '../geometry.js';

const STEP = 10;
const REACH = 500;
const GAP = 9;
/** How much further a box goes so as to stay within the picture, and to cover no edge. */
const DETOUR = { outside: 400, edge: 120 };

export interface Surroundings {
  readonly picture: Rect;
  /** Where the box may lie, if not just anywhere. */
  readonly within: Rect | undefined;
  readonly obstacles: readonly Rect[];
  /** Points along the edges. */
  readonly lines: readonly Point[];
}

const contains = (outer: Rect, { x, y, width, height }: Rect): boolean =>
  holds(outer, { x, y }) && holds(outer, { x: x + width, y: y + height });

/** The place nearest to `ideal` at which a box covers no other. */
export function freeSpot(
  size: Size,
  ideal: Point,
  { picture, within, obstacles, lines }: Surroundings,
): Rect | undefined {
  const spots: { readonly rect: Rect; readonly cost: number }[] = [];
  for (let dx = -REACH; dx <= REACH; dx += STEP) {
    for (let dy = -REACH; dy <= REACH; dy += STEP) {
      const centre = { x: ideal.x + dx, y: ideal.y + dy };
      const rect = rectAround(centre, size);
      if (rect.x < picture.x || rect.y < picture.y || (within && !contains(within, rect))) continue;
      spots.push({ rect, cost: distance(centre, ideal) + (contains(picture, rect) ? 0 : DETOUR.outside) });
    }
  }
  let best: (typeof spots)[number] | undefined;
  for (const { rect, cost } of spots.sort((a, b) => a.cost - b.cost)) {
    if (best && cost >= best.cost) break;
    const room = grown(rect, GAP);
    if (obstacles.some((other) => overlap(room, other))) continue;
    const total = cost + (lines.some((point) => holds(rect, point)) ? DETOUR.edge : 0);
    if (!best || total < best.cost) best = { rect, cost: total };
  }
  return best?.rect;
}
