// One map on the screen: Cytoscape, the tiles around it, and the work of keeping both up to date.
import cytoscape, { type Core, type ElementDefinition } from 'cytoscape';
import type { GraphMap, Rect } from '../../../analysis/view/map/index.js';
import { createMapCamera, sightOf, type MapCamera } from './camera.js';
import { detailOf, type Attention, type Detail } from './detail.js';
import { stepTowards } from './elements-sync.js';
import { elementsOf } from './elements.js';
import { readPalette } from './palette.js';
import { stylesheetOf } from './stylesheet.js';
import { paintLights, paintOutlines, paintTiles } from './tiles.js';
import { whereaboutsOf } from './whereabouts.js';

/** While the camera moves, the detail follows this often. */
const FOLLOW = 90;
/** Widths and names are set for a zoom that is rounded down to one of this many steps in each doubling. */
const ZOOM_STEPS = 6;
const LARGEST_ZOOM = 2.5;

export interface Drawing {
  readonly cy: Core;
  readonly camera: MapCamera;
  readonly map: () => GraphMap | undefined;
  readonly detail: () => Detail | undefined;
  /** With `isNew` the camera fits it. Otherwise it follows on the last, and the camera stays. */
  readonly draw: (map: GraphMap, isNew: boolean) => void;
  readonly attend: (change: Partial<Attention>) => void;
  readonly destroy: () => void;
}

const rounded = (zoom: number): number => 2 ** (Math.floor(Math.log2(zoom) * ZOOM_STEPS) / ZOOM_STEPS);

function contextFor(canvas: HTMLCanvasElement, cy: Core): CanvasRenderingContext2D | null {
  // Setting the size clears it.
  canvas.width = cy.width() * devicePixelRatio;
  canvas.height = cy.height() * devicePixelRatio;
  const context = canvas.getContext('2d');
  context?.scale(devicePixelRatio, devicePixelRatio);
  context?.translate(cy.pan().x, cy.pan().y);
  context?.scale(cy.zoom(), cy.zoom());
  return context;
}

/** `container` is `aria-busy` until all that is in sight has been drawn. */
export function createDrawing(
  container: HTMLElement,
  below: HTMLCanvasElement,
  above: HTMLCanvasElement,
  onWhereabouts: (names: string) => void,
): Drawing {
  let palette = readPalette(container);
  let map: GraphMap | undefined;
  let attention: Attention = { ids: new Set(), edge: undefined, pointed: undefined, providers: false };
  let detail: Detail | undefined;
  let wanted = new Map<string, ElementDefinition>();
  let frame = 0;
  let following: ReturnType<typeof setTimeout> | undefined;

  const style = stylesheetOf(palette);
  const cy = cytoscape({
    container,
    style,
    layout: { name: 'preset' },
    maxZoom: LARGEST_ZOOM,
    autounselectify: true,
    boxSelectionEnabled: true,
  });
  const whole = (): Rect => ({ x: 0, y: 0, width: map?.width || 1, height: map?.height || 1 });
  const camera = createMapCamera(cy, whole);

  const paint = (): void => {
    const [lower, upper] = [contextFor(below, cy), contextFor(above, cy)];
    if (!lower || !upper || !map) return;
    paintTiles(lower, map, sightOf(cy), palette);
    paintOutlines(lower, detail?.outlined ?? [], sightOf(cy), attention.ids, palette);
    // From afar nothing may cover a light. From near it must not cover a name.
    paintLights(detail?.boxes.length ? lower : upper, map, sightOf(cy), attention.ids, palette);
  };
  const step = (): void => {
    const hasArrived = stepTowards(cy, wanted);
    cy.forceRender();
    frame = requestAnimationFrame(hasArrived ? () => (container.ariaBusy = String(following !== undefined)) : step);
  };
  const update = (): void => {
    clearTimeout(following);
    cancelAnimationFrame(frame);
    following = undefined;
    if (!map) return;
    const { area, zoom } = sightOf(cy);
    detail = detailOf(map, { area, zoom: rounded(zoom) }, attention);
    wanted = elementsOf(detail, rounded(zoom), attention.ids);
    onWhereabouts(whereaboutsOf(detail, { area, zoom }));
    container.ariaBusy = 'true';
    step();
  };
  const restyle = (): void => {
    palette = readPalette(container);
    cy.style(stylesheetOf(palette));
    update();
  };

  const scheme = matchMedia('(prefers-color-scheme: dark)');
  scheme.addEventListener('change', restyle);
  cy.on('render', paint);
  cy.on('resize', () => camera.isFitted() && camera.fit());
  cy.on('viewport resize', () => {
    container.ariaBusy = 'true';
    following ??= setTimeout(update, FOLLOW);
  });

  return {
    cy,
    camera,
    map: () => map,
    detail: () => detail,
    draw(next, isNew) {
      map = next;
      if (isNew) camera.fit();
      else camera.keepUp();
      update();
    },
    attend(change) {
      attention = { ...attention, ...change };
      update();
    },
    destroy() {
      // Cytoscape reports a resize some time after it, and must then not be drawn in.
      map = undefined;
      clearTimeout(following);
      cancelAnimationFrame(frame);
      scheme.removeEventListener('change', restyle);
      cy.destroy();
    },
  };
}
