import type { View } from '../../analysis/index.js';
import { boundsOf, distance, grown, holds, overlap, type Layout, type Point, type Rect } from '../geometry.js';
import { pointsAlong } from '../spline.js';

/** How hard the edges of a picture are to follow. */
export interface Tangle {
  /** Pairs of edges that cross. */
  readonly crossings: number;
  /** Edges that run through a box, and boxes that reach into another's frame. */
  readonly strays: number;
  /** The mean length of an edge. */
  readonly length: number;
}

type Segment = readonly [Point, Point];

interface Line {
  readonly points: readonly Point[];
  readonly segments: readonly Segment[];
  readonly bounds: Rect;
}

const SPACING = 8;

/** A point on the line counts as on its right, since Graphviz's edges often cross exactly where their curves join. */
const isLeft = (a: Point, b: Point, c: Point): boolean => (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);

const meet = ([a, b]: Segment, [c, d]: Segment): boolean =>
  isLeft(a, b, c) !== isLeft(a, b, d) && isLeft(c, d, a) !== isLeft(c, d, b);

function lineThrough(points: readonly Point[]): Line {
  const segments = points.slice(1).map((point, i): Segment => [points[i] ?? point, point]);
  return { points, segments, bounds: grown(boundsOf(points), 2 * SPACING) };
}

function cross(a: Line, b: Line): boolean {
  if (!overlap(a.bounds, b.bounds)) return false;
  const near = ({ segments }: Line, { bounds }: Line): Segment[] => segments.filter(([start]) => holds(bounds, start));
  const others = near(b, a);
  return near(a, b).some((one) => others.some((other) => meet(one, other)));
}

export function runsThrough(points: readonly Point[], box: Rect): boolean {
  const inside = grown(box, -1.5);
  return points.some((point) => holds(inside, point));
}

function intruders({ rects }: Layout, { nodes, groups }: View): number {
  const parents = new Map(groups.map(({ id, group }) => [id, group]));
  const isWithin = (inner: string | undefined, outer: string): boolean =>
    inner !== undefined && (inner === outer || isWithin(parents.get(inner), outer));
  const meets = (a: Rect | undefined, b: Rect | undefined): boolean => !!a && !!b && overlap(a, b);
  return nodes.filter(({ id, group }) =>
    groups.some((frame) => !isWithin(group, frame.id) && meets(rects.get(id), rects.get(frame.id))),
  ).length;
}

export function tangleOf(layout: Layout, view: View): Tangle {
  const [{ rects, routes }, { nodes }] = [layout, view];
  const lines = [...routes.values()].map(({ spline }) => lineThrough(pointsAlong(spline, SPACING)));
  const boxes = nodes.flatMap(({ id }) => rects.get(id) ?? []);
  let [crossings, strays, length] = [0, intruders(layout, view), 0];
  for (const [i, line] of lines.entries()) {
    crossings += lines.slice(0, i).filter((other) => cross(line, other)).length;
    if (boxes.some((box) => overlap(line.bounds, box) && runsThrough(line.points, box))) strays++;
    for (const [a, b] of line.segments) length += distance(a, b);
  }
  return { crossings, strays, length: length / (lines.length || 1) };
}
