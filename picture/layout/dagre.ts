import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from '@dagrejs/dagre';
import {
  boundsOf,
  centreOf,
  cornersOf,
  grown,
  holds,
  overlap,
  rectAround,
  type Point,
  type Rect,
} from '../geometry.js';
import { routesThrough, type Course } from './curves.js';
import type { Arrangement, Box, Sketch } from './sketch.js';

const EDGE_GAP = 9;
/** dagre keeps no room for a frame's title. The title lies in the gap inside the frame, and in some of that outside. */
const FRAME = { gap: 19, lift: 7 };

/** A frame is as wide as what it holds, so its first box takes the title's width. */
function widthsForTitles({ boxes, frames }: Sketch): Map<Box, number> {
  const widths = new Map<Box, number>();
  for (const { id, title } of frames) {
    const first = boxes.find(({ frame }) => frame === id);
    if (first) widths.set(first, title.width - 2 * FRAME.gap + 12);
  }
  return widths;
}

function settingsOf({ direction, boxGap, layerGap, frames }: Sketch): GraphLabel {
  const settings = { rankdir: direction === 'down' ? 'TB' : 'LR', nodesep: boxGap, ranksep: layerGap } as const;
  if (!frames.length) return { ...settings, edgesep: EDGE_GAP };
  return direction === 'down'
    ? { ...settings, edgesep: EDGE_GAP, ranksep: Math.max(layerGap, 2 * FRAME.gap) }
    : { ...settings, edgesep: FRAME.gap, nodesep: Math.max(boxGap, FRAME.gap) };
}

/** dagre lines a box up with one of its edges. A loop is rounder with each box midway between its steps. */
function centreOnSteps({ direction, boxGap }: Sketch, rects: Map<string, Rect>, courses: readonly Course[]): void {
  const axis = direction === 'down' ? 'x' : 'y';
  for (const [id, rect] of rects) {
    const steps = courses.flatMap(({ link, label }) => (label && [link.from, link.to].includes(id) ? label : []));
    if (steps.length < 2) continue;
    const moved = rectAround({ ...centreOf(rect), [axis]: centreOf(boundsOf(steps))[axis] }, rect);
    const swept = grown(boundsOf([rect, moved].flatMap(cornersOf)), boxGap / 2);
    const meetsBox = [...rects.values()].some((other) => other !== rect && overlap(swept, other));
    const meetsEdge = courses.some(({ bends }) => bends.some((bend) => holds(swept, bend)));
    if (!meetsBox && !meetsEdge) rects.set(id, moved);
  }
}

export function arrangeWithDagre(sketch: Sketch): Arrangement {
  const { boxes, frames, links } = sketch;
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ compound: true, multigraph: true });
  graph.setGraph(settingsOf(sketch));
  // dagre keeps nodes as an object's keys, where an id such as `constructor` would go wrong.
  const names = new Map([...boxes, ...frames].map(({ id }, i) => [id, `n${i}`]));
  const nameOf = (id: string): string => names.get(id) ?? '';
  const widths = widthsForTitles(sketch);
  for (const box of boxes)
    graph.setNode(nameOf(box.id), { ...box.size, width: Math.max(box.size.width, widths.get(box) ?? 0) });
  for (const { id } of frames) graph.setNode(nameOf(id), { width: 0, height: 0 });
  for (const { id, frame } of [...boxes, ...frames])
    if (frame !== undefined) graph.setParent(nameOf(id), nameOf(frame));
  const placed = links.map((link, i) => {
    const edge: EdgeLabel = { ...link.label, labelpos: 'c', minlen: link.span, weight: link.weight };
    graph.setEdge(nameOf(link.from), nameOf(link.to), edge, `e${i}`);
    return { link, edge };
  });
  layout(graph);

  const placeOf = (id: string): Point => {
    const { x = 0, y = 0 } = graph.node(nameOf(id));
    return { x, y };
  };
  const rects = new Map<string, Rect>(boxes.map(({ id, size }) => [id, rectAround(placeOf(id), size)]));
  const courses = placed.map(({ link, edge: { points = [], x, y } }) => ({
    link,
    bends: points.slice(1, -1),
    label: link.label && x !== undefined && y !== undefined ? { x, y } : undefined,
  }));
  centreOnSteps(sketch, rects, courses);
  const routes = routesThrough(sketch.direction, rects, courses);
  for (const { id } of frames) {
    const rect = rectAround(placeOf(id), graph.node(nameOf(id)));
    rects.set(id, { ...rect, y: rect.y - FRAME.lift, height: rect.height + FRAME.lift });
  }
  return { rects, routes };
}

/** dagre's first layout takes several times as long as a later one, so this gets it done before a picture waits for it. */
export function warmUpDagre(): void {
  const ids = ['a', 'b', 'c', 'd', 'e'];
  const boxes = ids.map((id) => ({ id, frame: undefined, size: { width: 60, height: 40 } }));
  const links = ids.flatMap((from, i) =>
    ids.slice(i + 1).map((to) => ({ id: from + to, from, to, span: 1, weight: 1 })),
  );
  for (const direction of ['down', 'across'] as const)
    arrangeWithDagre({ direction, boxGap: 10, layerGap: 20, boxes, frames: [], links });
}
