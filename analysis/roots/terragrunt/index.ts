export type { Unit } from './model.js';
export { readUnits } from './read-units.js';
