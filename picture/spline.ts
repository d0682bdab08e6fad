import { distance, type Point, type Spline } from './geometry.js';

/** The three points that go on from `from` to `to` in a straight line. */
export const lineTo = (from: Point, to: Point): Point[] => [from, to, to];

function pointOn([a, b, c, d]: readonly [Point, Point, Point, Point], t: number): Point {
  const rest = 1 - t;
  const along = (axis: 'x' | 'y'): number =>
    rest ** 3 * a[axis] + 3 * rest ** 2 * t * b[axis] + 3 * rest * t ** 2 * c[axis] + t ** 3 * d[axis];
  return { x: along('x'), y: along('y') };
}

/** Points along a spline, about `spacing` apart, with both its ends. */
export function pointsAlong(spline: Spline, spacing: number): Point[] {
  const points = spline.slice(0, 1);
  for (let i = 0; i + 3 < spline.length; i += 3) {
    const curve = spline.slice(i, i + 4) as [Point, Point, Point, Point];
    const count = Math.ceil(distance(curve[0], curve[3]) / spacing) || 1;
    for (let step = 1; step <= count; step++) points.push(pointOn(curve, step / count));
  }
  return points;
}

export function middleOf(spline: Spline): Point | undefined {
  const points = pointsAlong(spline, 4);
  return points[Math.floor(points.length / 2)];
}

/** As the `d` of an SVG path. */
export function pathOf(spline: Spline): string {
  const [start, ...rest] = spline.map(({ x, y }) => `${Number(x.toFixed(1))},${Number(y.toFixed(1))}`);
  return `M${start}C${rest.join(' ')}`;
}
