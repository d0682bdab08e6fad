export { compare } from './compare.js';
export { creationOf } from './creators.js';
export type { Difference, Intent, Premise, Revisions, Setting, StandIn } from './difference.js';
export { fixedKeys, type FixedKeys } from './fixed-keys.js';
export { reachOf } from './reach.js';
export { edgesOnlyIn } from './waits.js';
