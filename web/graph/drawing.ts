import cytoscape, {
  type Collection,
  type Core,
  type ElementDefinition,
  type EventObject,
  type NodeSingular,
} from 'cytoscape';
import type { Selection } from '../../analysis/sharing/index.js';
import { selectEdge, selectNode } from '../engine/index.js';
import { foldModule, select } from '../workspace/index.js';
import { graphStyle } from './graph-style.js';

const PADDING = 20;
/** The camera's buttons lie over the bottom of the canvas. */
const BUTTON_ROW = 32;
const LARGEST_FIT = 1.15;
/** Below this zoom labels cannot be read, so a big graph opens on a part of itself. */
const SMALLEST_OPENING = 0.42;
const READABLE = 0.75;
/** Elements added between two pauses, so that a big graph does not hold up typing. */
const BATCH = 150;

const nodeIdOf = (node: NodeSingular): string => node.data('node') as string;

export function createDrawing(container: HTMLElement): Core {
  const drawing = cytoscape({
    container,
    style: graphStyle(),
    minZoom: 0.02,
    maxZoom: 2.5,
    autoungrabify: true,
    autounselectify: true,
    boxSelectionEnabled: false,
    layout: { name: 'preset' },
  });
  drawing.on('tap', ({ target }: EventObject) => {
    const element = target as Collection;
    if (target === drawing) select(undefined);
    else if (element.is('edge')) void selectEdge(element.data('path') as string[]);
    else void selectNode(nodeIdOf(target as NodeSingular));
  });
  drawing.on('dbltap', 'node.folded, node.group', ({ target }: EventObject) =>
    foldModule(nodeIdOf(target as NodeSingular), (target as NodeSingular).hasClass('group')),
  );
  return drawing;
}

/** Changes only what differs, since adding an element is far dearer than comparing it. */
export async function showElements(
  drawing: Core,
  elements: readonly ElementDefinition[],
  isCurrent: () => boolean,
): Promise<void> {
  const wanted = new Map(elements.map((element) => [element.data.id, JSON.stringify(element)]));
  drawing
    .elements()
    .filter((element) => wanted.get(element.id()) !== element.scratch('definition'))
    .remove();
  const missing = elements.filter(({ data }) => !drawing.hasElementWithId(data.id ?? ''));
  for (let start = 0; start < missing.length && isCurrent(); start += BATCH) {
    drawing.add(
      missing.slice(start, start + BATCH).map((element) => ({
        ...element,
        data: { ...element.data },
        scratch: { definition: wanted.get(element.data.id) },
      })),
    );
    if (start + BATCH < missing.length) await new Promise((resolve) => setTimeout(resolve));
  }
}

export function fit(drawing: Core): void {
  // The bars around the canvas may have just appeared.
  drawing.resize();
  const { w, h } = drawing.elements().boundingBox();
  const zoom = Math.min(
    LARGEST_FIT,
    (drawing.width() - 2 * PADDING) / w,
    (drawing.height() - 2 * PADDING - BUTTON_ROW) / h,
  );
  drawing
    .zoom(zoom)
    .center()
    .panBy({ x: 0, y: -BUTTON_ROW / 2 });
}

export function zoomBy(drawing: Core, factor: number): void {
  drawing.zoom({
    level: drawing.zoom() * factor,
    renderedPosition: { x: drawing.width() / 2, y: drawing.height() / 2 },
  });
}

export function isOnScreen(drawing: Core, elements: Collection): boolean {
  const { x1, y1, x2, y2 } = elements.renderedBoundingBox();
  return x1 >= 0 && y1 >= 0 && x2 <= drawing.width() && y2 <= drawing.height() - BUTTON_ROW - PADDING / 2;
}

function neighboursInSight(drawing: Core, node: NodeSingular): number {
  const { x, y } = node.position();
  const [across, down] = [drawing.width() / READABLE / 2, drawing.height() / READABLE / 2];
  const isInSight = (other: NodeSingular): boolean =>
    Math.abs(other.position('x') - x) < across * 1.5 && Math.abs(other.position('y') - y) < down;
  return node.neighborhood().nodes().filter(isInSight).length;
}

/** Shows all of a graph that can be read whole, and else the part that matters most. */
export function frame(drawing: Core): void {
  fit(drawing);
  if (drawing.zoom() >= SMALLEST_OPENING) return;
  const [chosen] = ['node.chosen', 'node.cycle']
    .map((selector) => drawing.$(selector))
    .filter((found) => found.nonempty());
  drawing
    .zoom(READABLE)
    .center(chosen?.first() ?? drawing.nodes('.sized').max((node) => neighboursInSight(drawing, node)).ele);
}

/** Marks the selection and the lit chain, and returns what it marked. */
export function highlight(drawing: Core, selection: Selection | undefined, lit: readonly string[]): Collection {
  const isLit = new Set(lit);
  const joins = (path: readonly string[]): boolean =>
    selection?.kind === 'edge'
      ? path.some((id, i) => id === selection.path[0] && path[i + 1] === selection.path[1]) &&
        path.includes(selection.path.at(-1) ?? '')
      : isLit.has(path[0] ?? '') && isLit.has(path.at(-1) ?? '');
  const nodes = drawing
    .nodes()
    .filter((node) => isLit.has(nodeIdOf(node)) || (selection?.kind === 'node' && selection.id === nodeIdOf(node)));
  const chosen = nodes.union(drawing.edges().filter((edge) => joins(edge.data('path') as string[])));
  drawing.batch(() => {
    drawing.$('.chosen, .faded').removeClass('chosen faded');
    chosen.addClass('chosen');
    if (lit.length > 1 && chosen.nonempty()) drawing.elements().not(chosen).not('.group').addClass('faded');
  });
  return chosen;
}
