import type { View } from '../../analysis/index.js';
import { grown, holds, overlap, rectAround, type Point, type Rect, type Size } from '../geometry.js';
import { pointsAlong } from '../spline.js';
import { labelSize, titleSize } from '../text.js';
import type { Arrangement } from './sketch.js';

const SPACING = 5;
/** Points at an edge's end that its arrowhead takes. */
const ARROW_POINTS = 3;
/** Above this many edges, a label no longer avoids the edges beside its own. */
const MOST_AVOIDED = 120;

/** The point of a line whose label covers nothing in `taken`, and the fewest other lines, nearest to its middle. */
function bestSpot(line: readonly Point[], size: Size, taken: readonly Rect[], others: Point[][]): Point | undefined {
  let best: { readonly point: Point; readonly cost: number } | undefined;
  for (const [i, point] of line.slice(0, -ARROW_POINTS).entries()) {
    const rect = grown(rectAround(point, size), 1.5);
    if (taken.some((other) => overlap(rect, other))) continue;
    const covered = others.filter((other) => other !== line && other.some((each) => holds(rect, each))).length;
    const cost = covered + Math.abs(i / line.length - 0.5);
    if (!best || cost < best.cost) best = { point, cost };
  }
  return best?.point;
}

/**
 * Puts each step and count that has no place yet on its edge. Either library would give them a layer of their own, and
 * so double the picture. A count with no free spot is left out.
 */
export function withLabels({ rects, routes }: Arrangement, view: View, hasRoomForSteps: boolean): Arrangement {
  const labelled = view.edges.flatMap((edge) => {
    const [route, size] = [routes.get(edge.id), labelSize(edge, hasRoomForSteps && edge.from !== edge.to)];
    return route && size ? { edge, route, size } : [];
  });
  if (labelled.every(({ route }) => route.label)) return { rects, routes };

  const lines = new Map([...routes].map(([id, { spline }]) => [id, pointsAlong(spline, SPACING)]));
  const others = lines.size > MOST_AVOIDED ? [] : [...lines.values()];
  const taken = [
    ...view.nodes.flatMap(({ id }) => rects.get(id) ?? []),
    ...view.groups.flatMap(({ id, name }) => {
      const frame = rects.get(id);
      return frame ? grown({ ...frame, ...titleSize(name) }, 4) : [];
    }),
    ...labelled.flatMap(({ route, size }) => (route.label ? rectAround(route.label, size) : [])),
  ];
  // Steps choose first, and then short edges, which have least choice.
  const turnOf = ({ edge }: (typeof labelled)[number]): number => (edge.step ? 0 : (lines.get(edge.id)?.length ?? 0));
  const placed = new Map(routes);
  for (const { edge, route, size } of labelled.sort((a, b) => turnOf(a) - turnOf(b))) {
    if (route.label) continue;
    const line = lines.get(edge.id) ?? [];
    const label = bestSpot(line, size, taken, others) ?? (edge.step && line[line.length >> 1]);
    if (label) taken.push(rectAround(label, size));
    placed.set(edge.id, { ...route, label });
  }
  return { rects, routes: placed };
}
