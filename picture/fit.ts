import type { ViewRequest, Views } from '../analysis/index.js';
import type { LaidOut, Size } from './geometry.js';
import { isAnswer, LABEL, labelOnScreen, wantedLabel } from './readable.js';

/** How many boxes a picture is first tried with, and the fewest that it is folded to. */
const ROOM = { most: 30, least: 5 };
/** Up to this many objects are first tried without any group. */
export const MOST_UNGROUPED = 45;
/** Graphviz mostly gains this much on a draft, so a draft that falls short by less is not folded further. */
const DRAFT_SHORTFALL = 0.85;

/** A whole stack with labels of this size says more than a few groups with large ones. */
const BETTER_THAN_GROUPS = 7.5;

/** The two steps to a picture, wherever each of them runs. */
export interface Painter {
  readonly viewsOf: (request: ViewRequest) => Views | Promise<Views>;
  readonly layOut: (views: Views) => LaidOut | Promise<LaidOut>;
}

export interface Drawn extends LaidOut {
  readonly views: Views;
  /** How many boxes the view was made for. */
  readonly room: number;
}

/** What a request asks before the user unfolds anything or switches on more detail. */
export function withoutDetail(request: ViewRequest): ViewRequest {
  const none = undefined;
  return { ...request, folded: none, values: none, providers: none, implied: none, missing: none, unchanged: none };
}

function asksForDetail({ folded, values, providers, implied, missing, unchanged }: ViewRequest): boolean {
  return [folded?.size, values, providers, implied, missing, unchanged].some(Boolean);
}

function enoughFor({ views: { changes }, isDraft }: Drawn): number {
  if (isAnswer(changes)) return wantedLabel(changes);
  const isUngrouped = changes.nodes.every(({ fold }) => !fold);
  return (isUngrouped ? BETTER_THAN_GROUPS : wantedLabel(changes)) * (isDraft ? DRAFT_SHORTFALL : 1);
}

const boxIds = ({ changes }: Views): string => changes.nodes.map(({ id }) => id).join('\n');

export async function drawInRoom(request: ViewRequest, room: number, painter: Painter): Promise<Drawn> {
  const views = await painter.viewsOf({ ...request, room });
  return { ...(await painter.layOut(views)), views, room };
}

/** A stack a little larger than the room is still better whole, if it then reads with ease. */
async function firstTry(request: ViewRequest, screen: Size, painter: Painter): Promise<Drawn> {
  const views = await painter.viewsOf({ ...request, room: ROOM.most });
  const { nodes } = views.changes;
  const objects = nodes.reduce((sum, { fold }) => sum + (fold?.size ?? 1), 0);
  if (objects > nodes.length && objects <= MOST_UNGROUPED) {
    const whole = await drawInRoom(request, MOST_UNGROUPED, painter);
    if (labelOnScreen(whole.layout, screen) >= LABEL.easy) return whole;
  }
  return { ...(await painter.layOut(views)), views, room: ROOM.most };
}

/** Folds a view further until it is readable on the screen. Detail that the user asks for then comes on top. */
export async function fitToScreen(request: ViewRequest, screen: Size, painter: Painter): Promise<Drawn> {
  if (request.unfolded) return drawInRoom(request, ROOM.most, painter);
  const plain = withoutDetail(request);
  const labelOf = ({ layout }: Drawn): number => labelOnScreen(layout, screen);
  let best = await firstTry(plain, screen, painter);
  let [last, room] = [best, best.room];
  while (labelOf(last) < enoughFor(last) && room > ROOM.least) {
    const shrinking = Math.min(0.85, Math.max(0.5, labelOf(last) / LABEL.easy));
    room = Math.max(ROOM.least, Math.floor(Math.min(room, last.views.changes.nodes.length) * shrinking));
    const views = await painter.viewsOf({ ...plain, room });
    if (boxIds(views) === boxIds(last.views)) continue;
    last = { ...(await painter.layOut(views)), views, room };
    if (labelOf(last) > labelOf(best)) best = last;
  }
  return asksForDetail(request) ? drawInRoom(request, best.room, painter) : best;
}
