import type { View, ViewNode } from '../../../analysis/index.js';
import { boxesOf, extentOf, labelSize, sizeOf, type Layout, type Point, type Size } from './geometry.js';

type Box = Point & Size;

const MOST_NEW = 14;
const MARGIN = 12;
const STEP = 36;
const REACH = 14;

const overlap = (a: Box, b: Box, margin = MARGIN): boolean =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 + margin && Math.abs(a.y - b.y) < (a.height + b.height) / 2 + margin;

export function crosses(from: Point, to: Point, box: Box): boolean {
  const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 12);
  for (let i = 1; i < steps; i++)
    if (
      overlap(
        { x: from.x + ((to.x - from.x) * i) / steps, y: from.y + ((to.y - from.y) * i) / steps, width: 0, height: 0 },
        box,
        6,
      )
    )
      return true;
  return false;
}

/** The free place that is nearest the node's neighbours, and from which its edges cross the least. */
function placeFor(node: ViewNode, view: View, { positions, routes }: Layout): Point | undefined {
  const isIn = ({ group = '' }: ViewNode, path: string): boolean => group === path || group.startsWith(`${path}.`);
  const frames = view.groups.map(({ id }) => {
    const { x, y, width, height } = extentOf(
      boxesOf(
        view.nodes.filter((other) => isIn(other, id)),
        positions,
      ),
    );
    return { x, y, width: width + 40, height: height + 60, isOwn: isIn(node, id) };
  });
  const labels = view.edges.flatMap(({ id, label }) =>
    (routes.get(id) ?? []).map((bend) => ({ ...bend, ...labelSize(label) })),
  );
  const boxes = boxesOf(view.nodes, positions);
  const neighbours = view.edges.flatMap(
    ({ from, to }) => (from === node.id ? positions.get(to) : to === node.id ? positions.get(from) : undefined) ?? [],
  );
  const lines = view.edges.flatMap(({ id, from, to }) => {
    const points = [positions.get(from), ...(routes.get(id) ?? []), positions.get(to)];
    return points.every((point) => point !== undefined)
      ? points.slice(1).map((point, i) => [points[i] ?? point, point] as const)
      : [];
  });
  const centre = extentOf((neighbours.length ? neighbours : boxes).map(({ x, y }) => ({ x, y, width: 0, height: 0 })));
  const isNear = (box: Box): boolean => overlap(box, { ...centre, width: 0, height: 0 }, STEP * REACH * 2);
  const obstacles = [...boxes, ...labels, ...frames.filter(({ isOwn }) => !isOwn)].filter(isNear);
  const passed = [...boxes, ...labels.filter(({ width }) => width)].filter(isNear);
  let best: { place: Point; cost: number } | undefined;
  for (let column = -REACH; column <= REACH; column++) {
    for (let row = -REACH; row <= REACH; row++) {
      const box = { x: centre.x + column * STEP, y: centre.y + row * STEP, ...sizeOf(node) };
      // Panes are taller than wide, so going sideways costs more.
      let cost = Math.hypot(column * 1.5, row) * STEP;
      if (cost >= (best?.cost ?? Infinity) || obstacles.some((other) => overlap(box, other, MARGIN + 12))) continue;
      for (const end of neighbours)
        cost +=
          300 * passed.filter((other) => (other.x !== end.x || other.y !== end.y) && crosses(box, end, other)).length;
      cost += 300 * lines.filter(([from, to]) => crosses(from, to, box)).length;
      if (cost < (best?.cost ?? Infinity)) best = { place: { x: box.x, y: box.y }, cost };
    }
  }
  return best?.place;
}

/** The last layout with a few nodes added, so that the rest keep their places. Undefined when too much has changed. */
export function extendLayout(previous: Layout, view: View): Layout | undefined {
  const added = view.nodes.filter(({ id }) => !previous.positions.has(id));
  const kept = view.nodes.length - added.length;
  if (!kept || added.length > MOST_NEW || added.length > 5 * kept || (added.length && view.nodes.length > 150))
    return undefined;
  // Nodes that are gone keep their places a while, in case they were only broken by a half-typed line.
  const positions = new Map(previous.positions);
  const layout = { ...previous, positions };
  for (const node of added) {
    const place = placeFor(node, view, layout);
    if (!place) return undefined;
    positions.set(node.id, place);
  }
  const boxes = view.nodes.length > 150 ? [] : boxesOf(view.nodes, positions);
  return boxes.some((box, i) => boxes.some((other, j) => j < i && overlap(box, other, 2))) ? undefined : layout;
}
