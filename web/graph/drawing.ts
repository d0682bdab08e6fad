import type { ViewRequest, Views } from '../../analysis/index.js';
import {
  drawInRoom,
  fitToScreen,
  LABEL,
  labelOnScreen,
  MOST_UNGROUPED,
  withoutDetail,
  type Direction,
  type Drawn,
  type Painter,
  type Size,
} from '../../picture/index.js';
import { NO_FILTER, type ViewState } from '../workspace/index.js';
import { keepPlaces, layOutView } from './layout-client.js';

/** What a picture is drawn for. */
export interface Order {
  readonly state: ViewState;
  readonly screen: Size;
  /** Differs when other files are opened, a fix is simulated, or a new layout is asked for. */
  readonly occasion: string;
}

export interface Drawing extends Drawn {
  readonly order: Order;
  /** Differs whenever the user asks for something else, and stays through edits. */
  readonly question: string;
  /** The ids of the boxes that were last laid out together. */
  readonly settled: readonly string[];
  /** Whether boxes or edges have come or gone since. */
  readonly isPatched: boolean;
  /** Whether it goes on from a picture that the user has worked with. */
  readonly followsOnAnother: boolean;
}

type ViewsOf = (request: ViewRequest) => Promise<Views>;

/** An edit may make the labels this much smaller, before the picture is laid out anew. */
const MOST_SHRINKING = 0.85;

/** Work that is no longer wanted ends at its next question. */
export function viewsWhile(
  isWanted: () => boolean,
  source: (request: ViewRequest) => Promise<Views | undefined>,
): ViewsOf {
  return async (request) => {
    const views = isWanted() ? await source(request) : undefined;
    if (!views || !isWanted()) throw new Error('The diagnosis has changed.');
    return views;
  };
}

function keyOf(request: ViewRequest, occasion: string): string {
  const asked = { ...request, pinned: undefined, chosenEdge: undefined, folded: [...(request.folded ?? [])] };
  // The same choices, whatever order they were made in.
  return JSON.stringify([
    occasion,
    Object.entries(asked)
      .filter(([, value]) => value)
      .sort(([a], [b]) => a.localeCompare(b)),
  ]);
}

const questionOf = ({ state, occasion }: Order, { changes }: Views): string => keyOf(state, occasion) + changes.title;

/** What the groups were made for. A filter is no reason to undo the ones that the user has opened. */
function subjectOf({ state, occasion }: Order, hasFolds: boolean): string {
  const filters = hasFolds ? NO_FILTER : {};
  // Choosing a filter also sets `whole`.
  return keyOf(
    { ...withoutDetail(state), ...filters, whole: hasFolds ? state.whole !== false : state.whole },
    occasion,
  );
}

function painterFor({ screen }: Order, viewsOf: ViewsOf, direction?: Direction): Painter {
  return { viewsOf, layOut: (views) => layOutView({ views, screen, direction }) };
}

function drawingOf(drawn: Drawn, order: Order): Drawing {
  const settled = drawn.views.changes.nodes.map(({ id }) => id);
  return {
    ...drawn,
    order,
    question: questionOf(order, drawn.views),
    settled,
    isPatched: false,
    followsOnAnother: false,
  };
}

/** The last picture with its boxes where they are, if that can show these views. */
async function kept(last: Drawing, order: Order, views: Views): Promise<Drawing | undefined> {
  const { layout, settled } = last;
  const result = await keepPlaces({ views, former: last.views.changes, layout, settled });
  if (!result) return undefined;
  const isEdit = order.state === last.order.state;
  const least = Math.min(LABEL.least, MOST_SHRINKING * labelOnScreen(layout, order.screen));
  if (isEdit ? labelOnScreen(result.layout, order.screen) < least : !result.hasSameBoxes) return undefined;
  const isPatched = last.isPatched || (isEdit && !result.isSame);
  return { ...last, order, views, layout: result.layout, isPatched, followsOnAnother: true };
}

export async function drawAfresh(order: Order, viewsOf: ViewsOf, direction?: Direction): Promise<Drawing> {
  return drawingOf(await fitToScreen(order.state, order.screen, painterFor(order, viewsOf, direction)), order);
}

/** Changes as little of the last picture as the order allows. */
export async function draw(order: Order, last: Drawing | undefined, viewsOf: ViewsOf): Promise<Drawing> {
  const hasFolds = !!order.state.folded?.size && last?.views.changes.excerpt === 'whole';
  if (!last || subjectOf(order, hasFolds) !== subjectOf(last.order, hasFolds)) return drawAfresh(order, viewsOf);
  // More or less detail leaves the groups as they are.
  if (keyOf(order.state, order.occasion) !== keyOf(last.order.state, order.occasion))
    return {
      ...drawingOf(await drawInRoom(order.state, last.room, painterFor(order, viewsOf)), order),
      followsOnAnother: true,
    };
  // One more typed object is no reason to fold a picture that had no groups.
  const { excerpt, nodes } = last.views.changes;
  const isUngrouped = excerpt === 'whole' && !hasFolds && nodes.every(({ fold }) => !fold);
  const room = isUngrouped && order.state === last.order.state ? MOST_UNGROUPED : last.room;
  const views = await viewsOf({ ...order.state, room });
  if (questionOf(order, views) !== last.question) return drawAfresh(order, viewsOf);
  return (await kept({ ...last, room }, order, views)) ?? drawAfresh(order, viewsOf, last.layout.direction);
}
