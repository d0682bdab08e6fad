export { Scene } from './Scene.js';
export { SWATCH, Swatch } from './Swatch.js';
