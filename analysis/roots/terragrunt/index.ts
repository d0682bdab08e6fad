export type { GeneratedFile, Unit } from './model.js';
export { readUnits } from './read-units.js';
