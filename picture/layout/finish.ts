import type { View } from '../../analysis/index.js';
import {
  boundsOf,
  centreOf,
  cornersOf,
  grown,
  holds,
  rectAround,
  type Layout,
  type Point,
  type Rect,
  type Route,
  type Size,
  type Spline,
} from '../geometry.js';
import { lineTo, pointsAlong } from '../spline.js';
import { labelSize } from '../text.js';
import type { Arrangement, Link } from './sketch.js';

/** What an edge from a box to itself takes beside it. */
export const SELF_LOOP_ROOM = 42;
/** For the outlines, and the second sheet behind a folded group. */
const MARGIN = 4;

export function selfLoop({ x, y, width, height }: Rect): Route {
  const [right, middle] = [x + width, y + height / 2];
  const spline = [
    { x: right, y: middle - 10 },
    { x: right + 40, y: middle - 26 },
    { x: right + 40, y: middle + 26 },
    { x: right, y: middle + 10 },
  ];
  return { spline, label: { x: right + 31, y: middle } };
}

/** Goes on towards a box's centre as far as its border, where a spline ends short of that. */
function reaching(spline: Spline, box: Rect | undefined): Spline {
  const end = spline.at(-1);
  if (!end || !box || holds(grown(box, 2), end)) return spline;
  const centre = centreOf(box);
  const [dx, dy] = [end.x - centre.x, end.y - centre.y];
  const share = Math.min(box.width / 2 / Math.abs(dx), box.height / 2 / Math.abs(dy));
  return [...spline, ...lineTo(end, { x: centre.x + share * dx, y: centre.y + share * dy })];
}

/** Gives each box its own size within the room that it was given, and each edge its own direction. */
export function restored(
  { rects, routes }: Arrangement,
  { edges }: View,
  sizes: ReadonlyMap<string, Size>,
  links: readonly Link[],
): Arrangement {
  const boxes = new Map([...rects].map(([id, rect]) => [id, rectAround(centreOf(rect), sizes.get(id) ?? rect)]));
  const all = new Map<string, Route>();
  for (const { id = '', from, to, isBackwards } of links) {
    const route = routes.get(id);
    if (!route) continue;
    const backwards = reaching(reaching(route.spline, boxes.get(to)).toReversed(), boxes.get(from));
    all.set(id, { ...route, spline: isBackwards ? backwards : backwards.toReversed() });
  }
  for (const { id, from, to } of edges) {
    const box = boxes.get(from);
    if (box && from === to) all.set(id, selfLoop(box));
  }
  return { rects: boxes, routes: all };
}

/** Moves an arrangement to the origin, and says how large it is with all that is drawn. */
export function framed(
  { rects, routes }: Arrangement,
  { edges }: View,
  hasRoomForSteps: boolean,
): Pick<Layout, 'rects' | 'routes' | 'width' | 'height'> {
  const labels = edges.flatMap((edge) => {
    const [centre, size] = [routes.get(edge.id)?.label, labelSize(edge, hasRoomForSteps && edge.from !== edge.to)];
    return centre && size ? rectAround(centre, size) : [];
  });
  const bounds = boundsOf([
    ...[...rects.values(), ...labels].flatMap(cornersOf),
    ...[...routes.values()].flatMap(({ spline }) => pointsAlong(spline, 12)),
  ]);
  const moved = <T extends Point>(point: T): T => ({
    ...point,
    x: point.x - bounds.x + MARGIN,
    y: point.y - bounds.y + MARGIN,
  });
  return {
    width: bounds.width + 2 * MARGIN,
    height: bounds.height + 2 * MARGIN,
    rects: new Map([...rects].map(([id, rect]) => [id, moved(rect)])),
    routes: new Map(
      [...routes].map(([id, { spline, label }]) => [id, { spline: spline.map(moved), label: label && moved(label) }]),
    ),
  };
}
