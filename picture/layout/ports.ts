import { addToGroup } from '../../parser/index.js';
import { centreOf, type Point, type Rect } from '../geometry.js';
import { pointsAlong } from '../spline.js';
import type { Arrangement, Link } from './sketch.js';

// Graphviz aims every edge at a box's centre. Those that come from one side meet in a heap of arrowheads, and cross there.

const PORT_GAP = 8;
/** The most that a heap spreads to either side. Further, its edges would cut the box's corner. */
const WIDEST = 14;
/** An edge's order among its neighbours is taken this many points before its end, where they still run apart. */
const APPROACH = { points: 6, spacing: 8 };
/** How many of a spline's last points move with its end: the arrow's line, and the curve's end before it. */
const MOVING_POINTS = { head: 5, tail: 2 };

interface End {
  /** The edge's points, which are moved in place. */
  readonly spline: Point[];
  readonly side: keyof typeof MOVING_POINTS;
  readonly at: number;
  readonly angle: number;
}

/** How far a point lies along a box's border, clockwise from the middle of its left side. */
function distanceAround({ x, y, width, height }: Rect, point: Point): number {
  const [left, top] = [point.x - x, point.y - y];
  const nearest = Math.min(Math.abs(left), Math.abs(top), Math.abs(width - left), Math.abs(height - top));
  if (nearest === Math.abs(top)) return height / 2 + left;
  if (nearest === Math.abs(width - left)) return height / 2 + width + top;
  if (nearest === Math.abs(height - top)) return 1.5 * height + 2 * width - left;
  return height / 2 - top + (top > height / 2 ? 2 * (width + height) : 0);
}

function pointAround({ x, y, width, height }: Rect, distance: number): Point {
  const around = 2 * (width + height);
  const along = (((distance - height / 2) % around) + around) % around;
  if (along < width) return { x: x + along, y };
  if (along < width + height) return { x: x + width, y: y + along - width };
  if (along < 2 * width + height) return { x: x + 2 * width + height - along, y: y + height };
  return { x, y: y + around - along };
}

const middleOf = (heap: readonly End[]): number => heap.reduce((sum, { at }) => sum + at, 0) / heap.length;

/** Runs of ends that lie too close together. */
function heapsOf(ends: readonly End[]): End[][] {
  const heaps: End[][] = [];
  for (const end of ends.toSorted((a, b) => a.at - b.at)) {
    let heap = [end];
    for (let last = heaps.at(-1); last; last = heaps.at(-1)) {
      if (middleOf(heap) - middleOf(last) >= (PORT_GAP * (heap.length + last.length)) / 2) break;
      heap = [...(heaps.pop() ?? []), ...heap];
    }
    heaps.push(heap);
  }
  return heaps;
}

function moveEnd({ spline, side }: End, to: Point): void {
  const indexOf = (i: number): number => (side === 'head' ? spline.length - 1 - i : i);
  const from = spline[indexOf(0)] ?? to;
  for (let i = 0; i < MOVING_POINTS[side]; i++) {
    const { x = 0, y = 0 } = spline[indexOf(i)] ?? {};
    spline[indexOf(i)] = { x: x + to.x - from.x, y: y + to.y - from.y };
  }
}

/** Spreads the ends that meet at a box along its border, in the order in which their edges come. */
export function withEndsApart({ rects, routes }: Arrangement, links: readonly Link[]): Arrangement {
  const moved = new Map([...routes].map(([id, route]) => [id, { ...route, spline: [...route.spline] }]));
  const ends = new Map<Rect, End[]>();
  for (const { id = '', from, to } of links) {
    const spline = moved.get(id)?.spline ?? [];
    const points = pointsAlong(spline, APPROACH.spacing);
    for (const [box, side, way] of [
      [rects.get(from), 'tail', points],
      [rects.get(to), 'head', points.toReversed()],
    ] as const) {
      const [tip, before] = [way[0], way[Math.min(APPROACH.points, way.length - 1)]];
      if (!box || !tip || !before) continue;
      const { x, y } = centreOf(box);
      const angle = Math.atan2(y - before.y, x - before.x);
      addToGroup(ends, box, { spline, side, at: distanceAround(box, tip), angle });
    }
  }
  for (const [box, all] of ends) {
    for (const heap of heapsOf(all).filter(({ length }) => length > 1)) {
      const middle = middleOf(heap);
      const gap = Math.min(PORT_GAP, (2 * WIDEST) / (heap.length - 1));
      heap.sort((a, b) => Math.sin(a.angle - b.angle));
      heap.forEach((end, i) => moveEnd(end, pointAround(box, middle + (i - (heap.length - 1) / 2) * gap)));
    }
  }
  return { rects, routes: moved };
}
