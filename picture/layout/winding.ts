import type { View, ViewEdge, Views } from '../../analysis/index.js';
import { centreOf, type Layout, type Point, type Rect, type Route, type Size } from '../geometry.js';
import { lineTo } from '../spline.js';
import { isLoopOrChain, labelSize } from '../text.js';
import { framed } from './finish.js';
import { allSides, boxSizes } from './sides.js';

// Both libraries lay a path in a single line, where twelve steps have labels under 8 px.

const ROW_GAP = { few: 70, many: 44 };
const FEW_ROWS = 4;
const COLUMN_GAP = { few: 56, many: 20 };
const ARCH = 30;
const CORNER = 22;
const WRAPS = [19, 12];
const COLUMNS = { loop: [2, 4, 6, 8], path: [1, 2, 3, 4, 5, 6, 7, 8] };

interface Sequence {
  readonly ids: readonly string[];
  readonly isLoop: boolean;
}

interface Form {
  readonly columns: number;
  readonly wrap: number;
  readonly hasRoomForSteps: boolean;
}

/** The nodes in order, where the view is nothing but one path or one loop. */
function sequenceOf({ nodes, edges, groups }: View): Sequence | undefined {
  const next = new Map(edges.map(({ from, to }) => [from, to]));
  const entered = new Set(next.values());
  if (groups.length || nodes.length < 2 || next.size < edges.length || entered.size < edges.length) return undefined;
  const start = nodes.find(({ id }) => !entered.has(id))?.id ?? edges.find(({ step }) => step?.number === 1)?.from;
  const ids = new Set<string>();
  for (let id = start; id !== undefined && !ids.has(id); id = next.get(id)) ids.add(id);
  return ids.size === nodes.length ? { ids: [...ids], isLoop: edges.length === nodes.length } : undefined;
}

/** From one box's border to the next one's, down or up a column. */
function straight(from: Rect, to: Rect): Route {
  const [start, end] = [centreOf(from), centreOf(to)];
  const sign = Math.sign(end.y - start.y);
  const a = { ...start, y: start.y + (sign * from.height) / 2 };
  const b = { ...end, y: end.y - (sign * to.height) / 2 };
  return { spline: [a, ...lineTo(a, b)], label: { x: a.x, y: (a.y + b.y) / 2 - sign * 3 } };
}

/** From one column to another: over the top for a negative `reach`, and otherwise under the bottom. */
function arch(from: Rect, to: Rect, reach: number): Route {
  const endAt = (rect: Rect): Point => ({ x: centreOf(rect).x, y: rect.y + (reach < 0 ? 0 : rect.height) });
  const [a, b] = [endAt(from), endAt(to)];
  const y = (reach < 0 ? Math.min(a.y, b.y) : Math.max(a.y, b.y)) + reach;
  const [turn, rise] = [Math.sign(b.x - a.x) * CORNER, -Math.sign(reach) * CORNER];
  const [intoFirst, first, outOfFirst] = [
    { x: a.x, y: y + rise },
    { x: a.x, y },
    { x: a.x + turn, y },
  ];
  const [intoSecond, second, outOfSecond] = [
    { x: b.x - turn, y },
    { x: b.x, y },
    { x: b.x, y: y + rise },
  ];
  const spline = [
    [a, ...lineTo(a, intoFirst)],
    [first, outOfFirst, outOfFirst, ...lineTo(outOfFirst, intoSecond)],
    [second, outOfSecond, outOfSecond, ...lineTo(outOfSecond, b)],
  ];
  return { spline: spline.flat(), label: { x: (a.x + b.x) / 2, y } };
}

/** Down one column and up the next. A loop starts down the right side, so that it runs clockwise. */
function wind(view: View, { ids, isLoop }: Sequence, sizes: readonly Size[], form: Form): Layout {
  const { columns, wrap, hasRoomForSteps } = form;
  const widestLabel = Math.max(...view.edges.map((edge) => labelSize(edge, hasRoomForSteps)?.width ?? 0));
  const width = Math.max(...sizes.map((size) => size.width));
  const height = Math.max(...sizes.map((size) => size.height));
  const rows = Math.ceil(ids.length / columns);
  const pitch = Math.max(width + (columns > 2 ? COLUMN_GAP.many : COLUMN_GAP.few), widestLabel + CORNER);
  const span = (rows - 1) * (height + (rows > FEW_ROWS ? ROW_GAP.many : ROW_GAP.few));

  const columnOf = new Map(ids.map((id, i) => [id, Math.floor((i * columns) / ids.length)]));
  const rects = new Map<string, Rect>();
  for (let column = 0; column < columns; column++) {
    const members = ids.filter((id) => columnOf.get(id) === column);
    members.forEach((id, row) => {
      const share = members.length > 1 ? row / (members.length - 1) : 0.5;
      const y = (column % 2 ? 1 - share : share) * span;
      rects.set(id, { x: (isLoop ? -column : column) * pitch, y, width, height });
    });
  }
  const routeOf = ({ from, to }: ViewEdge): Route | undefined => {
    const [a, b] = [rects.get(from), rects.get(to)];
    const [left = 0, entered = 0] = [columnOf.get(from), columnOf.get(to)];
    if (!a || !b || left === entered) return a && b && straight(a, b);
    // The step that closes a loop passes over the arches between.
    const reach = left - entered > 1 ? 2 * ARCH : ARCH;
    return arch(a, b, left % 2 ? -reach : reach);
  };
  const routes = new Map<string, Route>();
  for (const edge of view.edges) {
    const route = routeOf(edge);
    if (route) routes.set(edge.id, route);
  }
  return { ...framed({ rects, routes }, view, hasRoomForSteps), direction: 'down', wrap, hasRoomForSteps };
}

/** A loop as a ring, and a path in columns, plainest first. Empty for any other view. */
export function windings(views: Views): Layout[] {
  const view = allSides(views);
  const sequence = isLoopOrChain(view) ? sequenceOf(view) : undefined;
  if (!sequence) return [];
  const counts = COLUMNS[sequence.isLoop ? 'loop' : 'path'].filter(
    (count) => count <= 2 || 2 * count <= sequence.ids.length,
  );
  return [true, false].flatMap((hasRoomForSteps) =>
    counts.flatMap((columns) =>
      WRAPS.map((wrap) =>
        wind(view, sequence, [...boxSizes(views, wrap).values()], { columns, wrap, hasRoomForSteps }),
      ),
    ),
  );
}
