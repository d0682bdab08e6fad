import type { View, ViewNode, Views } from '../../analysis/index.js';
import {
  boundsOf,
  centreOf,
  cornersOf,
  grown,
  type Layout,
  type Point,
  type Rect,
  type Route,
  type Size,
} from '../geometry.js';
import { pointsAlong } from '../spline.js';
import { isLoopOrChain, TITLE_HEIGHT } from '../text.js';
import { withLabels } from './edge-labels.js';
import { selfLoop } from './finish.js';
import { freeSpot } from './free-spot.js';
import { routeWithGraphviz, type Graphviz } from './graphviz.js';
import { allSides, boxSizes } from './sides.js';
import type { Arrangement } from './sketch.js';
import { runsThrough } from './tangle.js';

// Given one more box or edge, either library may move every box. While the user types, those that are there stay.

export interface KeepRequest {
  readonly views: Views;
  /** What is on screen. */
  readonly former: View;
  readonly layout: Layout;
  /** The ids of the boxes that were last laid out together. */
  readonly settled: readonly string[];
}

export interface Kept {
  readonly layout: Layout;
  readonly hasSameBoxes: boolean;
  /** Whether it has just the edges that it had, too. */
  readonly isSame: boolean;
}

/** Above this many boxes, routing edges around them takes longer than a new layout. */
const MOST_PATCHED = 120;
const LAYER_PITCH = 80;

const fitsIn = (size: Size, rect: Rect): boolean => size.width <= rect.width + 0.5 && size.height <= rect.height + 0.5;

/** One layer on from its neighbours, or else where a box has just gone, as one does that is being renamed. */
function idealFor({ id }: ViewNode, view: View, rects: Arrangement['rects'], request: KeepRequest): Point {
  const { layout, former } = request;
  const gone = former.nodes.find((old) => !view.nodes.some((node) => node.id === old.id));
  const before = layout.rects.get(id) ?? (gone && layout.rects.get(gone.id));
  if (before) return centreOf(before);
  const axis = layout.direction === 'down' ? 'y' : 'x';
  const wishes = view.edges.flatMap(({ from, to }) => {
    const other = from === id ? rects.get(to) : to === id ? rects.get(from) : undefined;
    return other
      ? { ...centreOf(other), [axis]: centreOf(other)[axis] + (from === id ? -LAYER_PITCH : LAYER_PITCH) }
      : [];
  });
  return wishes.length ? centreOf(boundsOf(wishes)) : { x: layout.width, y: 0 };
}

/** The places of the frames and the boxes, and which of those are new. Undefined where a box finds no room. */
function placeBoxes(view: View, request: KeepRequest): { rects: Map<string, Rect>; placed: Set<string> } | undefined {
  const { views, former, layout } = request;
  const sizes = boxSizes(views, layout.wrap);
  const groupOf = new Map(former.nodes.map(({ id, group }) => [id, group]));
  const rects = new Map<string, Rect>();
  for (const { id, group } of view.nodes) {
    const [rect, size] = [layout.rects.get(id), sizes.get(id)];
    if (rect && size && groupOf.has(id) && groupOf.get(id) === group && fitsIn(size, rect)) rects.set(id, rect);
  }
  const newcomers = view.nodes.filter(({ id }) => !rects.has(id));
  if (newcomers.length && (view.nodes.length > MOST_PATCHED || isLoopOrChain(view))) return undefined;
  const lines = newcomers.length
    ? former.edges.flatMap(({ id }) => pointsAlong(layout.routes.get(id)?.spline ?? [], 16))
    : [];
  for (const node of newcomers) {
    const frame = node.group === undefined ? undefined : layout.rects.get(node.group);
    const within = frame && grown({ ...frame, y: frame.y + TITLE_HEIGHT, height: frame.height - TITLE_HEIGHT }, -5);
    const siblings = view.groups.filter(({ group }) => group === node.group);
    const obstacles = [...rects.values(), ...siblings.flatMap(({ id }) => layout.rects.get(id) ?? [])];
    const picture = { x: 0, y: 0, width: layout.width, height: layout.height };
    const size = sizes.get(node.id);
    const rect = size && freeSpot(size, idealFor(node, view, rects, request), { picture, within, obstacles, lines });
    if (!rect) return undefined;
    rects.set(node.id, rect);
  }
  return { rects, placed: new Set(newcomers.map(({ id }) => id)) };
}

/** Whether so much is new or gone that the old places mean little. */
function hasDrifted({ nodes }: View, settled: readonly string[]): boolean {
  const ids = new Set(nodes.map(({ id }) => id));
  const left = settled.filter((id) => ids.has(id)).length;
  return 2 * (nodes.length - left) > left || 3 * left < settled.length;
}

/** The layout on screen, mended for a new view. Undefined where a new one is called for. */
export function keepPlaces(request: KeepRequest, graphviz: Graphviz | undefined): Kept | undefined {
  const { former, layout, settled } = request;
  const view = allSides(request.views);
  const hadFrame = new Set(former.groups.map(({ id }) => id));
  if (hasDrifted(view, settled) || view.groups.some(({ id }) => !hadFrame.has(id))) return undefined;
  const boxes = placeBoxes(view, request);
  if (!boxes) return undefined;

  const { rects, placed } = boxes;
  const newRects = [...placed].flatMap((id) => rects.get(id) ?? []);
  const routes = new Map<string, Route>();
  for (const { id, from, to } of view.edges) {
    const [route, box] = [layout.routes.get(id), rects.get(from)];
    const isBlocked = newRects.some((rect) => route && runsThrough(pointsAlong(route.spline, 6), grown(rect, 3)));
    if (box && from === to) routes.set(id, selfLoop(box));
    else if (route && !isBlocked && !placed.has(from) && !placed.has(to))
      routes.set(id, isLoopOrChain(view) ? route : { spline: route.spline });
  }
  const unrouted = view.edges.filter(({ id }) => !routes.has(id));
  if (unrouted.length) {
    if (!graphviz || isLoopOrChain(view) || view.nodes.length > MOST_PATCHED) return undefined;
    for (const [id, route] of routeWithGraphviz(graphviz, rects, unrouted)) {
      // Where boxes lie too close, Graphviz draws straight through them, which would read as another edge.
      const points = pointsAlong(route.spline, 6);
      if ([...rects.values()].some((rect) => runsThrough(points, rect))) return undefined;
      routes.set(id, route);
    }
  }

  const drawn = [
    ...[...rects.values()].flatMap(cornersOf),
    ...unrouted.flatMap(({ id }) => pointsAlong(routes.get(id)?.spline ?? [], 12)),
  ];
  const { width, height } = boundsOf([
    { x: 0, y: 0 },
    { x: layout.width, y: layout.height },
    ...drawn.filter(({ x, y }) => x > 0 && y > 0),
  ]);
  // A box that is gone may be half typed, and so its place is remembered.
  const all = new Map([...layout.rects, ...rects]);
  const hasSameBoxes = !placed.size && view.nodes.length === former.nodes.length;
  const isSame = hasSameBoxes && !unrouted.length && view.edges.length === former.edges.length;
  return {
    layout: { ...layout, ...withLabels({ rects: all, routes }, view, layout.hasRoomForSteps), width, height },
    hasSameBoxes,
    isSame,
  };
}
