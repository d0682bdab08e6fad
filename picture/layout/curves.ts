import { groupBy } from '../../parser/index.js';
import { centreOf, rectAround, type Direction, type Point, type Rect, type Route } from '../geometry.js';
import { lineTo } from '../spline.js';
import type { Link } from './sketch.js';

// dagre joins an edge's bends by straight lines, which cut through the boxes beside them. Here an edge runs straight
// through each layer, in the lane that dagre kept for it, and turns only between layers.

/** A link with what dagre made of it. */
export interface Course {
  readonly link: Link;
  readonly bends: readonly Point[];
  readonly label: Point | undefined;
}

/** A straight stretch of an edge, at `x` from `from` to `to`. All is worked out as if the layers ran downwards. */
interface Stretch {
  readonly x: number;
  readonly from: number;
  readonly to: number;
}

const PORT_GAP = 13;
const ARROW_ROOM = 5;

const flipPoint = ({ x, y }: Point): Point => ({ x: y, y: x });
const flipRect = ({ x, y, width, height }: Rect): Rect => ({ x: y, y: x, width: height, height: width });

/** Half the depth of each layer, by its centre line. */
function layersOf(rects: Iterable<Rect>): Map<number, number> {
  const layers = new Map<number, number>();
  for (const rect of rects) {
    const line = Math.round(centreOf(rect).y);
    layers.set(line, Math.max(layers.get(line) ?? 0, rect.height / 2));
  }
  return layers;
}

interface End {
  readonly rect: Rect;
  readonly towards: Point;
}

/** Spreads the ends that meet one side of a box, in the order in which they come. */
function portsOf(ends: readonly End[]): Map<End, number> {
  const sides = groupBy(ends, (end) => `${end.rect.x} ${end.rect.y} ${end.towards.y > end.rect.y}`);
  const ports = new Map<End, number>();
  for (const side of sides.values()) {
    side.sort((a, b) => a.towards.x - b.towards.x);
    side.forEach((end, i) => {
      const gap = Math.min(PORT_GAP, (end.rect.width - 16) / side.length);
      ports.set(end, centreOf(end.rect).x + (i - (side.length - 1) / 2) * gap);
    });
  }
  return ports;
}

function splineThrough(stretches: readonly Stretch[]): Point[] {
  const spline: Point[] = [];
  for (const { x, from, to } of stretches) {
    const [last, start] = [spline.at(-1), { x, y: from }];
    const middle = last && (last.y + from) / 2;
    if (last && middle !== undefined) spline.push({ x: last.x, y: middle }, { x, y: middle });
    spline.push(start, ...lineTo(start, { x, y: to }));
  }
  return spline;
}

export function routesThrough(
  direction: Direction,
  boxes: ReadonlyMap<string, Rect>,
  courses: readonly Course[],
): Map<string, Route> {
  const turn = direction === 'down' ? (point: Point): Point => point : flipPoint;
  const turnRect = direction === 'down' ? (rect: Rect): Rect => rect : flipRect;
  const labels = courses.flatMap(({ link, label }) => (label && link.label ? rectAround(label, link.label) : []));
  const layers = layersOf([...boxes.values(), ...labels].map(turnRect));
  const reach = (y: number): number => layers.get(Math.round(y)) ?? 0;

  const ways = courses.flatMap(({ link: { id, from, to, isBackwards }, bends, label }) => {
    const [source, target] = [from, to].map((end) => boxes.get(end));
    if (id === undefined || !source || !target) return [];
    const lanes = bends.map(turn).filter(({ y }) => reach(y));
    const [first, last] = [turnRect(source), turnRect(target)];
    const start: End = { rect: first, towards: lanes[0] ?? centreOf(last) };
    const end: End = { rect: last, towards: lanes.at(-1) ?? centreOf(first) };
    return { id, label, lanes, start, end, isBackwards };
  });
  const ports = portsOf(ways.flatMap(({ start, end }) => [start, end]));

  return new Map(
    ways.map(({ id, label, lanes, start, end, isBackwards }) => {
      const sign = Math.sign(end.rect.y - start.rect.y);
      const [top, bottom] = [centreOf(start.rect).y, centreOf(end.rect).y];
      const [before, after] = isBackwards ? [ARROW_ROOM, 1] : [1, ARROW_ROOM];
      const stretches = [
        {
          x: ports.get(start) ?? 0,
          from: top + (sign * start.rect.height) / 2,
          to: top + sign * (reach(top) + before),
        },
        ...lanes.map(({ x, y }) => ({ x, from: y - sign * reach(y), to: y + sign * reach(y) })),
        {
          x: ports.get(end) ?? 0,
          from: bottom - sign * (reach(bottom) + after),
          to: bottom - (sign * end.rect.height) / 2,
        },
      ];
      return [id, { spline: splineThrough(stretches).map(turn), label }];
    }),
  );
}
