import { select } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform, type D3ZoomEvent } from 'd3-zoom';
import { FONT, type Rect, type Size } from './layout/index.js';

export const STAGE_PADDING = 12;
const LARGEST_FIT = 1.2;
/** At this zoom the smallest label has 10 px. */
const READABLE = 10 / FONT.detail;

export interface Camera {
  /** Shows all of the picture. */
  readonly fit: (picture: Size) => void;
  /** Turns to a part of it, unless that is in view and readable already. */
  readonly show: (part: Rect) => void;
  readonly zoomBy: (factor: number) => void;
  readonly panBy: (x: number, y: number) => void;
  /** Whether it still shows the whole, as `fit` left it. */
  readonly isFitted: () => boolean;
}

export function createCamera(canvas: SVGSVGElement, world: SVGGElement): Camera {
  let isFitted = true;
  const behaviour = zoom<SVGSVGElement, unknown>()
    .scaleExtent([0.01, 3])
    .clickDistance(4)
    // As by default, but that a drag with Shift is left to selecting.
    .filter(({ type, button, ctrlKey, shiftKey }: MouseEvent) => type === 'wheel' || !(button || ctrlKey || shiftKey))
    .on('zoom', ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) => {
      isFitted = false;
      world.setAttribute('transform', transform.toString());
    });
  const target = select(canvas).call(behaviour).on('dblclick.zoom', null);
  const zoomToHold = ({ width, height }: Size): number =>
    Math.min((canvas.clientWidth - 2 * STAGE_PADDING) / width, (canvas.clientHeight - 2 * STAGE_PADDING) / height);
  const centreOn = ({ x, y, width, height }: Rect, scale: number): void => {
    const centred = zoomIdentity
      .translate(canvas.clientWidth / 2, canvas.clientHeight / 2)
      .scale(Math.max(0.01, scale));
    behaviour.transform(target, centred.translate(-x - width / 2, -y - height / 2));
  };

  return {
    fit(picture) {
      centreOn({ ...picture, x: 0, y: 0 }, Math.min(LARGEST_FIT, zoomToHold(picture)));
      isFitted = true;
    },
    show(part) {
      const now = zoomTransform(canvas);
      const [left, top] = now.apply([part.x, part.y]);
      const [right, bottom] = now.apply([part.x + part.width, part.y + part.height]);
      const isInView = left >= 0 && top >= 0 && right <= canvas.clientWidth && bottom <= canvas.clientHeight;
      if (!isInView || now.k < READABLE) centreOn(part, Math.min(now.k < READABLE ? 1 : now.k, zoomToHold(part)));
    },
    zoomBy: (factor) => behaviour.scaleBy(target, factor),
    panBy: (x, y) => behaviour.translateBy(target, x / zoomTransform(canvas).k, y / zoomTransform(canvas).k),
    isFitted: () => isFitted,
  };
}
