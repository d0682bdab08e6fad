export type { DiskPlace } from './paths.js';
export { readUnits, type Unit } from './unit.js';
