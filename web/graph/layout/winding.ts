import type { View, ViewEdge } from '../../../analysis/index.js';
import { isLoopOrChain, labelSize, type Layout, type Point, type Rect, type Route } from './geometry.js';
import type { Plan } from './layered.js';

const ROW_GAP = { few: 70, many: 44 };
const FEW_ROWS = 4;
const LEAST_COLUMN_GAP = 56;

/** The nodes in order, where the view is nothing but one path or one loop. */
function sequenceOf({ nodes, edges, groups }: View): { ids: string[]; isLoop: boolean } | undefined {
  const next = new Map(edges.map(({ from, to }) => [from, to]));
  const entered = new Set(next.values());
  if (groups.length || nodes.length < 2 || next.size < edges.length || entered.size < edges.length) return undefined;
  const start = nodes.find(({ id }) => !entered.has(id))?.id ?? edges.find(({ step }) => step?.number === 1)?.from;
  const ids = new Set<string>();
  for (let id = start; id !== undefined && !ids.has(id); id = next.get(id)) ids.add(id);
  return ids.size === nodes.length ? { ids: [...ids], isLoop: edges.length === nodes.length } : undefined;
}

const centreOf = ({ x, y, width, height }: Rect): Point => ({ x: x + width / 2, y: y + height / 2 });

/** From one box's border to the next one's, down or up a column. */
function straight(from: Rect, to: Rect): Route {
  const [start, end] = [centreOf(from), centreOf(to)];
  const sign = Math.sign(end.y - start.y);
  const a = { ...start, y: start.y + (sign * from.height) / 2 };
  const b = { ...end, y: end.y - (sign * to.height) / 2 };
  const label = { x: a.x, y: (a.y + b.y) / 2 - sign * 3 };
  return { path: `M${a.x},${a.y}L${b.x},${b.y}`, label };
}

/** Over the top, or under the bottom, from one column to the other. */
function arch(from: Rect, to: Rect, isOver: boolean): Route {
  const ends = [from, to].map((rect) => ({ x: centreOf(rect).x, y: rect.y + (isOver ? 0 : rect.height) }));
  const [a = from, b = to] = ends;
  const y = isOver ? Math.min(a.y, b.y) - ARCH : Math.max(a.y, b.y) + ARCH;
  const [turn, rise] = [Math.sign(b.x - a.x) * CORNER, isOver ? CORNER : -CORNER];
  const path = `M${a.x},${a.y}V${y + rise}Q${a.x},${y} ${a.x + turn},${y}H${b.x - turn}Q${b.x},${y} ${b.x},${y + rise}V${b.y}`;
  return { path, label: { x: (a.x + b.x) / 2, y } };
}

const ARCH = 34;
const CORNER = 22;

function wind(view: View, ids: readonly string[], sizes: Plan['sizes'], columns: number, isLoop: boolean): Layout {
  const all = [...sizes.values()];
  const widestLabel = Math.max(...view.edges.map((edge) => labelSize(edge).width));
  const [width, height] = [Math.max(...all.map((size) => size.width)), Math.max(...all.map((size) => size.height))];
  const rows = Math.ceil(ids.length / columns);
  const pitch = Math.max(width + LEAST_COLUMN_GAP, widestLabel + 2 * CORNER + 16);
  const [left, margin] = [Math.max(0, widestLabel - width) / 2, columns > 1 ? ARCH + 12 : 0];
  const span = (rows - 1) * (height + (rows > FEW_ROWS ? ROW_GAP.many : ROW_GAP.few));

  const rects = new Map(
    ids.map((id, i): [string, Rect] => {
      const column = Math.floor(i / rows);
      const inColumn = isLoop ? Math.min(rows, ids.length - column * rows) : rows;
      const share = inColumn > 1 ? (i % rows) / (inColumn - 1) : 0.5;
      // A loop runs clockwise, so it starts down the right side.
      const x = left + (isLoop ? 1 - column : column) * pitch;
      return [id, { x, y: margin + (column % 2 ? 1 - share : share) * span, width, height }];
    }),
  );
  const routeOf = ({ from, to }: ViewEdge): Route | undefined => {
    const [a, b] = [rects.get(from), rects.get(to)];
    return a && b && (a.x === b.x ? straight(a, b) : arch(a, b, Math.floor(ids.indexOf(from) / rows) % 2 === 1));
  };
  const routes = new Map(
    view.edges.flatMap((edge) => [routeOf(edge) ?? []].flat().map((route) => [edge.id, route] as const)),
  );
  return {
    width: 2 * left + (Math.ceil(ids.length / rows) - 1) * pitch + width,
    height: span + height + 2 * margin,
    rects,
    routes,
  };
}

/** A loop as a ring, and a path in as many columns as may suit the pane. Empty for any other view. */
export function windings(view: View, sizes: Plan['sizes']): Layout[] {
  const sequence = isLoopOrChain(view) ? sequenceOf(view) : undefined;
  if (!sequence) return [];
  const { ids, isLoop } = sequence;
  return (isLoop ? [2] : [1, 2, 3, 4, 5, 6]).map((columns) =>
    wind(view, ids, sizes, Math.min(columns, ids.length), isLoop),
  );
}
