import type { EdgeSingular, EventObject } from 'cytoscape';
import { STATES, writtenName } from '../../../analysis/index.js';
import type { MapFrame, MapNode } from '../../../analysis/view/map/index.js';
import type { EdgeKind } from '../../../parser/index.js';
import type { Point } from '../../../picture/index.js';
import { selectEdge, selectNode } from '../../engine/index.js';
import { select, selectAlso, toggleSelected } from '../../workspace/index.js';
import type { Drawing } from './drawing.js';
import { between, nearest, overlap } from './geometry.js';

/** How far from a tile a click still hits it, in pixels. */
const REACH = 3;
const DOUBLE_CLICK_ZOOM = 2.5;

export function partAt({ cy, map, detail }: Drawing, point: Point): MapNode | MapFrame | undefined {
  const { titles = [], boxes = [] } = detail() ?? {};
  const reach = boxes.length ? 0 : REACH / cy.zoom();
  return nearest(titles, point, 0)?.frame ?? nearest(map()?.nodes ?? [], point, reach);
}

export const isNode = (part: MapNode | MapFrame): part is MapNode => 'isObject' in part;

function tooltipOf(part: MapNode | MapFrame): string {
  if (!isNode(part)) return part.kind === 'module' ? part.id : part.name;
  const remarks = [part.mark, part.onCycle && 'on a cycle', part.state && STATES[part.state].meaning];
  return [writtenName(part.id), ...remarks].filter(Boolean).join(' · ');
}

function tap(drawing: Drawing, { target, position, originalEvent }: EventObject): void {
  // Cytoscape's own double tap takes any two quick clicks, however far apart.
  if (originalEvent.detail === 2 && !originalEvent.shiftKey) return drawing.camera.zoomBy(DOUBLE_CLICK_ZOOM, position);
  const part = partAt(drawing, position);
  if (part && !isNode(part) && part.kind !== 'module') return drawing.camera.show(part);
  if (originalEvent.shiftKey) return part && toggleSelected(part.id);
  if (part) return void selectNode(part.id);
  if (target === drawing.cy) return select(undefined);
  const { path, kind } = (target as EdgeSingular).data() as { path: string[]; kind: EdgeKind };
  void selectEdge(path, false, kind);
}

/** Cytoscape pans, zooms and draws the box. This turns what it reports into selections. */
export function listenForGestures(drawing: Drawing, container: HTMLElement): void {
  const { cy } = drawing;
  let start: Point = { x: 0, y: 0 };
  let pointed: MapNode | MapFrame | undefined;
  const pointAt = (part: MapNode | MapFrame | undefined): void => {
    if (part === pointed) return;
    pointed = part;
    container.style.cursor = part ? 'pointer' : '';
    // From afar the pointer crosses a node with every pixel, and their edges would flicker.
    if (drawing.detail()?.boxes.length || !part) drawing.attend({ pointed: part?.id });
  };

  cy.on('tapstart', ({ position }) => {
    start = position;
    container.focus({ preventScroll: true, focusVisible: false });
  });
  cy.on('tap', (event) => tap(drawing, event));
  cy.on('boxend', ({ position }) => {
    const box = between(start, position);
    const inside = drawing.map()?.nodes.filter((node) => overlap(node, box)) ?? [];
    // The last one has its details shown, and an object's say more than a variable's.
    const objectsLast = inside.sort((a, b) => Number(a.isObject) - Number(b.isObject));
    selectAlso(objectsLast.map(({ id }) => id));
  });
  cy.on('mousemove', ({ position, originalEvent }) => {
    if (originalEvent.buttons) return;
    const part = originalEvent.target instanceof HTMLCanvasElement ? partAt(drawing, position) : undefined;
    const named = part ?? drawing.map()?.frames.findLast((frame) => overlap(frame, between(position, position)));
    container.title = named ? tooltipOf(named) : '';
    pointAt(part);
  });
  container.onpointerleave = () => pointAt(undefined);
}
