import type { Core } from 'cytoscape';
import type { Rect } from '../../../analysis/view/map/index.js';
import { centreOf, type Point } from '../../../picture/index.js';
import { holds, overlap, type Sight } from './geometry.js';

const PADDING = 14;
const MOST_SLACK = 1.25;
const LARGEST_FIT = 1.1;
/** At this zoom a name has 10 px. */
const READABLE = 0.77;

export interface MapCamera {
  /** Shows all of the map, and does so again when the pane's size changes. */
  readonly fit: () => void;
  /** Turns to a part of it, unless that is in view and readable already. */
  readonly show: (part: Rect) => void;
  readonly zoomBy: (factor: number, around?: Point) => void;
  readonly panBy: (x: number, y: number) => void;
  readonly isFitted: () => boolean;
  /** After an edit it stays where it is, unless that has become a poor place. */
  readonly keepUp: () => void;
}

export function sightOf(cy: Core): Sight {
  const { x1, y1, w, h } = cy.extent();
  return { area: { x: x1, y: y1, width: w, height: h }, zoom: cy.zoom() };
}

export function createMapCamera(cy: Core, whole: () => Rect): MapCamera {
  let isFitted = true;
  cy.on('viewport', () => (isFitted = false));
  const zoomToHold = ({ width, height }: Rect): number =>
    Math.min(LARGEST_FIT, (cy.width() - 2 * PADDING) / width, (cy.height() - 2 * PADDING) / height);
  const centreOn = (part: Rect, zoom: number): void => {
    const { x, y } = centreOf(part);
    cy.viewport({ zoom, pan: { x: cy.width() / 2 - x * zoom, y: cy.height() / 2 - y * zoom } });
  };
  const camera: MapCamera = {
    fit() {
      const zoom = zoomToHold(whole());
      // A pane that a phone does not show has no size.
      if (zoom > 0) {
        cy.minZoom(zoom / 2);
        centreOn(whole(), zoom);
      }
      isFitted = true;
    },
    show(part) {
      const { area, zoom } = sightOf(cy);
      if (holds(area, part) && zoom >= READABLE) return;
      centreOn(part, Math.max(cy.minZoom(), Math.min(zoom < READABLE ? 1 : zoom, zoomToHold(part))));
    },
    zoomBy(factor, around = centreOf(sightOf(cy).area)) {
      cy.zoom({ level: cy.zoom() * factor, position: around });
    },
    panBy: (x, y) => void cy.panBy({ x, y }),
    isFitted: () => isFitted,
    keepUp() {
      const { area, zoom } = sightOf(cy);
      const hasLostFit = isFitted && (!holds(area, whole()) || zoomToHold(whole()) > zoom * MOST_SLACK);
      if (hasLostFit || !overlap(area, whole())) camera.fit();
    },
  };
  return camera;
}
