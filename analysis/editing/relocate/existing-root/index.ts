export { readsOfArrivals } from './direct-reads.js';
export type { ExistingRoot } from './existing-root.js';
export { outputsTaken, stateIntake, variableIntakes, type Intake } from './intakes.js';
export { mergeInto, reserveNames, writeInto, type Merge } from './merge.js';
export { clearRecords } from './namesakes.js';
export { NOTHING_STANDING, standingAfter, variablesAmong } from './standing.js';
