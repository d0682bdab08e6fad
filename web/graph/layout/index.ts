export { cancelLayout, layOutView } from './client.js';
export {
  BOX_PADDING,
  detailLines,
  FONT,
  ICON_SIZE,
  labelSize,
  LINE_HEIGHT,
  NAME_INDENT,
  sizeOf,
  textWidth,
  type Layout,
  type Point,
  type Rect,
  type Route,
  type Shape,
  type Size,
} from './geometry.js';
