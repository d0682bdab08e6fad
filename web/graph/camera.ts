import { select } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform, type D3ZoomEvent } from 'd3-zoom';
import { FONT, LABEL, STAGE_PADDING, type Rect, type Size } from '../../picture/index.js';

const LARGEST_FIT = 1.2;
/** The least zoom at which labels can be read, with a little to spare for rounding. */
const READABLE = (LABEL.least + 0.01) / FONT.detail;
const EASY = (LABEL.easy + 0.01) / FONT.detail;

export interface Camera {
  /** Shows all of the picture. With `start`, it shows what is readable around that part, where all would not be. */
  readonly fit: (picture: Size, start?: Rect) => void;
  /** Turns to a part of it, unless that is in view and readable already. */
  readonly show: (part: Rect, picture: Size) => void;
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
  /** The part of a picture that is on screen at a zoom, as near to being centred on `part` as the picture's edges allow. */
  const windowOn = (picture: Size, part: Rect, scale: number): Rect => {
    const width = Math.min(picture.width, (canvas.clientWidth - 2 * STAGE_PADDING) / scale);
    const height = Math.min(picture.height, (canvas.clientHeight - 2 * STAGE_PADDING) / scale);
    const x = Math.max(0, Math.min(picture.width - width, part.x + (part.width - width) / 2));
    const y = Math.max(0, Math.min(picture.height - height, part.y + (part.height - height) / 2));
    return { x, y, width, height };
  };

  return {
    fit(picture, start) {
      const scale = Math.min(LARGEST_FIT, zoomToHold(picture));
      if (start && scale < READABLE) centreOn(windowOn(picture, start, READABLE), READABLE);
      else centreOn({ ...picture, x: 0, y: 0 }, scale);
      isFitted = true;
    },
    show(part, picture) {
      const now = zoomTransform(canvas);
      const [left, top] = now.apply([part.x, part.y]);
      const [right, bottom] = now.apply([part.x + part.width, part.y + part.height]);
      const isInView = left >= 0 && top >= 0 && right <= canvas.clientWidth && bottom <= canvas.clientHeight;
      if (isInView && now.k >= READABLE) return;
      const scale = Math.min(now.k < READABLE ? EASY : now.k, zoomToHold(part));
      centreOn(windowOn(picture, part, scale), scale);
    },
    zoomBy: (factor) => behaviour.scaleBy(target, factor),
    panBy: (x, y) => behaviour.translateBy(target, x / zoomTransform(canvas).k, y / zoomTransform(canvas).k),
    isFitted: () => isFitted,
  };
}
