import type { View, ViewEdge } from '../../../analysis/index.js';
import { addToGroup } from '../../../parser/index.js';
import {
  FONT,
  isLoopOrChain,
  labelSize,
  textWidth,
  type Layout,
  type Point,
  type Rect,
  type Route,
  type Shape,
  type Size,
} from './geometry.js';
import { PIECE_GAP, type Piece } from './layers.js';
import { layOutLevel, type Level, type PortOf, type Spot, type Tie } from './level.js';
import { forwardOrder } from './orient.js';

const TOP = '';
const FRAME_PADDING = 10;
const FRAME_TITLE = 20;
const SELF_LOOP = 26;

/** What does not depend on the shape: which pieces each frame holds, in which order, and the edges through it. */
export interface Plan {
  readonly view: View;
  readonly sizes: ReadonlyMap<string, Size>;
  readonly members: ReadonlyMap<string, readonly string[]>;
  readonly ties: ReadonlyMap<string, readonly Omit<Tie, 'label'>[]>;
  /** The frames that each edge passes from top to bottom, and whether it points the other way. */
  readonly courses: ReadonlyMap<string, { readonly frames: readonly string[]; readonly isUpwards: boolean }>;
}

export function planOf(view: View, sizes: Plan['sizes']): Plan {
  const parents = new Map([...view.nodes, ...view.groups].map(({ id, group }) => [id, group ?? TOP]));
  const lineage = (id: string): string[] => (id === TOP ? [TOP] : [...lineage(parents.get(id) ?? TOP), id]);
  const meetings = view.edges
    .filter(({ from, to }) => from !== to)
    .map((edge) => {
      const [from, to] = [lineage(edge.from), lineage(edge.to)];
      const shared = from.findIndex((id, i) => id !== to[i]) - 1;
      return { edge, from: from.slice(shared), to: to.slice(shared) };
    });

  const [members, pairs] = [new Map<string, string[]>([[TOP, []]]), new Map<string, [string, string, number][]>()];
  for (const [id, parent] of parents) addToGroup(members, parent, id);
  for (const {
    edge,
    from: [frame = TOP, from = ''],
    to: [, to = ''],
  } of meetings) {
    // A loop is broken at its last step, so that it reads downwards from its first.
    const weight = edge.mark === 'removed' ? 0.1 : edge.step ? 2 - edge.step.number / 100 : (edge.bundle?.count ?? 1);
    addToGroup(pairs, frame, [from, to, weight]);
  }
  const ranks = new Map([...members].flatMap(([frame, ids]) => [...forwardOrder(ids, pairs.get(frame) ?? [])]));
  const rankOf = (id = ''): number => ranks.get(id) ?? 0;
  for (const ids of members.values()) ids.sort((a, b) => rankOf(a) - rankOf(b));

  const ties = new Map<string, Omit<Tie, 'label'>[]>();
  const courses = new Map<string, { frames: string[]; isUpwards: boolean }>();
  for (const { edge, from, to } of meetings) {
    const isUpwards = rankOf(from[1]) > rankOf(to[1]);
    const [upper, lower] = isUpwards ? [to, from] : [from, to];
    const isApart = isUpwards || edge.step || edge.mark || edge.onCycle || edge.unconfirmed;
    const tie = { edge: edge.id, lane: isApart ? edge.id : `${edge.to} ${edge.kind}` };
    const [left, entered] = [upper.slice(1, -1), lower.slice(1, -1)];
    addToGroup(ties, upper[0] ?? TOP, { ...tie, upper: upper[1], lower: lower[1] });
    left.forEach((frame, i) => addToGroup(ties, frame, { ...tie, upper: upper[i + 2], lower: undefined }));
    entered.forEach((frame, i) => addToGroup(ties, frame, { ...tie, upper: undefined, lower: lower[i + 2] }));
    courses.set(edge.id, { frames: [...left.reverse(), upper[0] ?? TOP, ...entered], isUpwards });
  }
  return { view, sizes, members, ties, courses };
}

/** Straight within a layer, and an S between two. */
function pathThrough(spots: readonly Spot[], pointOf: (spot: Spot) => Point): string {
  const text = (spot: Spot): string =>
    Object.values(pointOf(spot))
      .map((value: number) => Math.round(value * 10) / 10)
      .join(',');
  const parts = spots.map((spot, i) => {
    const before = spots[i - 1];
    if (!before || Math.abs(before.at - spot.at) < 0.5) return `${before ? 'L' : 'M'}${text(spot)}`;
    const down = (before.down + spot.down) / 2;
    return `C${text({ at: before.at, down })} ${text({ at: spot.at, down })} ${text(spot)}`;
  });
  return parts.join('');
}

function selfLoop({ x, y, width, height }: Rect): Route {
  const [right, middle] = [x + width, y + height / 2];
  return {
    path: `M${right},${middle - 9}c${SELF_LOOP + 4},-16 ${SELF_LOOP + 4},34 0,18`,
    label: { x: right + SELF_LOOP - 4, y: middle },
  };
}

/** The middle of the first gap that an edge crosses, where it does not yet share a lane. */
function firstTurn([, from, to]: readonly Spot[]): Spot {
  return { at: ((from?.at ?? 0) + (to?.at ?? 0)) / 2, down: ((from?.down ?? 0) + (to?.down ?? 0)) / 2 };
}

/** Layers in each frame, from the innermost outwards. A frame is one piece of the frame around it. */
export function layered({ view, sizes, members, ties, courses }: Plan, shape: Shape, screen: Size): Layout {
  const isDown = shape.direction === 'down';
  const turned = ({ width, height }: Size): Omit<Piece, 'id'> =>
    isDown ? { breadth: width, depth: height } : { breadth: height, depth: width };
  const pointOf = ({ at, down }: Spot): Point => (isDown ? { x: at, y: down } : { x: down, y: at });
  const pane = turned(screen);
  const inset: Spot = isDown
    ? { at: FRAME_PADDING, down: FRAME_PADDING + FRAME_TITLE }
    : { at: FRAME_PADDING + FRAME_TITLE, down: FRAME_PADDING };
  const titles = new Map(
    view.groups.map(({ id, name }) => [id, turned({ width: textWidth(name, FONT.name) + 44, height: 0 })]),
  );
  const looped = new Set(view.edges.filter(({ from, to }) => from === to).map(({ from }) => from));
  const hasLabels = isLoopOrChain(view);
  const labelRooms = new Map(
    view.edges.flatMap((edge) => (hasLabels && edge.step ? [[edge.id, turned(labelSize(edge))]] : [])),
  );
  const levels = new Map<string, Level>();
  const pieces = new Map<string, Piece>();

  const portOf: PortOf = (piece, edge, side) => {
    const spot = levels
      .get(piece)
      ?.ways.get(edge)
      ?.at(side === 'top' ? 0 : -1);
    return spot && spot.at + inset.at;
  };
  const measure = (id: string): Piece => {
    const size = sizes.get(id);
    if (size) return { id, ...turned({ ...size, width: size.width + (looped.has(id) ? SELF_LOOP + 8 : 0) }) };
    const inside = (members.get(id) ?? []).map(measure);
    for (const piece of inside) pieces.set(piece.id, piece);
    const area = inside.reduce((sum, { breadth, depth }) => sum + (breadth + PIECE_GAP) * (depth + 36), 0);
    const limit = shape.spread * Math.sqrt((area * pane.breadth) / pane.depth);
    const own = (ties.get(id) ?? []).map((tie) => ({ ...tie, label: labelRooms.get(tie.edge) }));
    const level = layOutLevel(inside, own, { limit, roomy: id === TOP ? pane.breadth : 0, air: shape.air }, portOf);
    levels.set(id, level);
    const title = titles.get(id);
    if (!title) return { id, breadth: level.breadth, depth: level.depth };
    return {
      id,
      breadth: Math.max(title.breadth, level.breadth + inset.at + FRAME_PADDING),
      depth: Math.max(title.depth, level.depth + inset.down + FRAME_PADDING),
    };
  };
  const sizeOfPiece = ({ breadth, depth }: Piece): Size =>
    isDown ? { width: breadth, height: depth } : { width: depth, height: breadth };
  const whole = measure(TOP);

  const rects = new Map<string, Rect>();
  const origins = new Map<string, Spot>([[TOP, { at: 0, down: 0 }]]);
  const moved = (spot: Spot, by: Spot | undefined): Spot => ({
    at: spot.at + (by?.at ?? 0),
    down: spot.down + (by?.down ?? 0),
  });
  for (const [frame, origin] of origins) {
    for (const [id, corner] of levels.get(frame)?.corners ?? []) {
      rects.set(id, { ...pointOf(moved(corner, origin)), ...(sizes.get(id) ?? sizeOfPiece(pieces.get(id) ?? whole)) });
      if (levels.has(id)) origins.set(id, moved(moved(corner, origin), inset));
    }
  }

  const routeOf = ({ id, from }: ViewEdge): Route => {
    const course = courses.get(id);
    if (!course) return selfLoop(rects.get(from) ?? { x: 0, y: 0, width: 0, height: 0 });
    const spots = course.frames.flatMap((frame) =>
      (levels.get(frame)?.ways.get(id) ?? []).map((spot) => moved(spot, origins.get(frame))),
    );
    if (course.isUpwards) spots.reverse();
    return { path: pathThrough(spots, pointOf), label: pointOf(levels.get(TOP)?.labels.get(id) ?? firstTurn(spots)) };
  };
  return { ...sizeOfPiece(whole), rects, routes: new Map(view.edges.map((edge) => [edge.id, routeOf(edge)])), shape };
}
