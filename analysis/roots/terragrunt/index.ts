export { readUnits } from './read-units.js';
export type { Unit } from './unit.js';
