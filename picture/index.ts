export { drawInRoom, fitToScreen, MOST_UNGROUPED, withoutDetail, type Drawn, type Painter } from './fit.js';
export {
  centreOf,
  grown,
  type Direction,
  type LaidOut,
  type Layout,
  type Point,
  type Rect,
  type Size,
} from './geometry.js';
export { isAnswer, LABEL, labelOnScreen, screenOf, STAGE_PADDING, USUAL_SCREEN } from './readable.js';
export { Scene, SWATCH, Swatch } from './scene/index.js';
export { FONT } from './text.js';
