export { duration } from './duration.js';
export { LEAST_DELAY, type Limit } from './limit.js';
export { nodeOfInstance } from './nodes.js';
export type { Price } from './prices.js';
export { lengthOf } from './schedule.js';
export { suspectFinderOf, type Suspect, type SuspectFinder, type Suspects } from './suspects.js';
export { timingOf, type Timing } from './timing.js';
export type { Trait } from './traits.js';
export type { PlacedStep } from './unordered.js';
