export { Axis, Backdrop } from './Axis.js';
export { Textures } from './Bar.js';
export { frameOf, type Frame } from './frame.js';
export { labelsOf } from './labels.js';
export { timelineLegend, type TimelineKey } from './legend.js';
export { Row } from './Row.js';
