import type { Rect } from '../../../analysis/view/map/index.js';
import { centreOf, grown, type Point } from '../../../picture/index.js';

/** The part of the map that is on screen, and how many pixels one of its units takes. */
export interface Sight {
  readonly area: Rect;
  readonly zoom: number;
}

export const overlap = (a: Rect, b: Rect): boolean =>
  a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;

export const holds = (a: Rect, b: Rect): boolean =>
  a.x <= b.x && a.y <= b.y && a.x + a.width >= b.x + b.width && a.y + a.height >= b.y + b.height;

export function between(a: Point, b: Point): Rect {
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}

export function boundsOf(rects: readonly Rect[]): Rect {
  const least = { x: Infinity, y: Infinity };
  const most = { x: -Infinity, y: -Infinity };
  for (const { x, y, width, height } of rects) {
    least.x = Math.min(least.x, x);
    least.y = Math.min(least.y, y);
    most.x = Math.max(most.x, x + width);
    most.y = Math.max(most.y, y + height);
  }
  return between(least, most);
}

export function distance(a: Rect, b: Rect): number {
  const [from, to] = [centreOf(a), centreOf(b)];
  return Math.hypot(to.x - from.x, to.y - from.y);
}

/** The one at a point, or else the nearest within `reach` of it. */
export function nearest<T extends Rect>(rects: readonly T[], point: Point, reach: number): T | undefined {
  const spot = between(point, point);
  const near = rects.filter((rect) => overlap(rect, grown(spot, reach)));
  return near.find((rect) => overlap(rect, spot)) ?? near.sort((a, b) => distance(a, spot) - distance(b, spot))[0];
}
