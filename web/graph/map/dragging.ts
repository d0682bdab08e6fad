// Dragging boxes onto a module, which moves their blocks there.
import { isBlock, outermostAmong } from '../../../analysis/index.js';
import { selectedIds, selectionOf } from '../../../analysis/sharing/index.js';
import type { Rect, Size } from '../../../analysis/view/map/index.js';
import { grown, type Point } from '../../../picture/index.js';
import { moveAtOnce, useEngine } from '../../engine/index.js';
import { select, useWorkspace } from '../../workspace/index.js';
import type { Drawing } from './drawing.js';
import { dropsOf, type Drop } from './drops.js';
import { isNode, partAt } from './gestures.js';

/** In pixels, from the map's corner. */
export interface Drag {
  readonly pointer: Point;
  readonly room: Size;
  /** Undefined where letting go moves nothing. */
  readonly outline: Rect | undefined;
  readonly hint: string;
}

/** In pixels. A shorter drag is a click that slipped. */
const LEAST_DRAG = 16;
const ROOT_MARGIN = 4;
const OUTSIDE: Drop = { hint: 'Let go here, and nothing moves' };

/** Only the source as it is after the simulation can be moved on. */
function canMove(): boolean {
  const { result, isBusy, fixing } = useEngine.getState();
  const hasSource = result.kind === 'diagnosed' && !!result.summary.about.scenario;
  return hasSource && !isBusy && !fixing && useWorkspace.getState().side !== 'before';
}

/** From afar every press lands on a tile and is meant to pan, so there only what is selected can be taken hold of. */
function heldAt(drawing: Drawing, point: Point): readonly string[] {
  const part = partAt(drawing, point);
  if (!part || (isNode(part) ? part.mark === 'removed' || part.state === 'moved-out' : part.kind !== 'module'))
    return [];
  const selected = selectedIds(useWorkspace.getState().selection);
  if (selected.includes(part.id)) return selected;
  return drawing.detail()?.boxes.length ? [part.id] : [];
}

/** Returns how to end a drag that is under way. A finger always pans. */
export function listenForDrags(
  drawing: Drawing,
  container: HTMLElement,
  onDrag: (drag: Drag | undefined) => void,
): () => void {
  const { cy } = drawing;
  let listening = new AbortController();

  const toScreen = ({ x, y, width, height }: Rect): Rect => {
    const [pan, zoom] = [cy.pan(), cy.zoom()];
    return { x: x * zoom + pan.x, y: y * zoom + pan.y, width: width * zoom, height: height * zoom };
  };
  const toMap = ({ x, y }: Point): Point => ({ x: (x - cy.pan().x) / cy.zoom(), y: (y - cy.pan().y) / cy.zoom() });
  const release = (): void => {
    listening.abort();
    cy.userPanningEnabled(true).boxSelectionEnabled(true);
    onDrag(undefined);
  };

  const follow = (
    start: MouseEvent,
    ids: readonly string[],
    addresses: string[],
    dropAt: (at: Point) => Drop,
  ): void => {
    const { revision } = useWorkspace.getState();
    let drop: Drop | undefined;
    let isCancelled = false;
    const onMove = ({ x, y }: MouseEvent): void => {
      const isFar = Math.hypot(x - start.x, y - start.y) >= LEAST_DRAG;
      if (isCancelled || (!drop && !isFar)) return;
      if (!drop) select(selectionOf(ids));
      const { left, top, width, height } = container.getBoundingClientRect();
      const pointer = { x: x - left, y: y - top };
      const isInside = pointer.x >= 0 && pointer.y >= 0 && pointer.x <= width && pointer.y <= height;
      drop = isInside ? dropAt(toMap(pointer)) : OUTSIDE;
      const area = drop.area ? toScreen(drop.area) : grown({ x: 0, y: 0, width, height }, -ROOT_MARGIN);
      onDrag({
        pointer,
        room: { width, height },
        outline: drop.into === undefined ? undefined : area,
        hint: drop.hint,
      });
    };
    const onUp = (): void => {
      release();
      const isCurrent = revision === useWorkspace.getState().revision;
      if (!isCancelled && isCurrent && drop?.into !== undefined) void moveAtOnce({ addresses, into: drop.into });
    };
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape') return;
      // It would also clear the selection.
      event.stopPropagation();
      isCancelled = true;
      onDrag(undefined);
    };
    listening = new AbortController();
    const { signal } = listening;
    addEventListener('mousemove', onMove, { signal });
    addEventListener('mouseup', onUp, { signal });
    addEventListener('keydown', onKey, { signal, capture: true });
    addEventListener('blur', release, { signal });
    // Without panning, Cytoscape would draw a box.
    cy.userPanningEnabled(false).boxSelectionEnabled(false);
  };

  cy.on('mousedown', ({ position, originalEvent: press }) => {
    release();
    const map = drawing.map();
    if (!map || press.button || press.shiftKey || press.ctrlKey || press.metaKey || !canMove()) return;
    const ids = heldAt(drawing, position);
    const addresses = outermostAmong(ids).filter(isBlock);
    if (addresses.length) follow(press, ids, addresses, dropsOf(map, addresses));
  });
  return () => listening.abort();
}
