export { cancelLayout, layOutView } from './client.js';
export { extendLayout } from './extend.js';
export { FONT_SIZE, sizeOf, wrapLabel } from './geometry.js';
export type { Layout, Point } from './geometry.js';
