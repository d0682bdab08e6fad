export { compare } from './compare.js';
export { creationOf } from './creators.js';
export type { Difference, Intent, Premise, Revisions, Setting, StandIn } from './difference.js';
export { fixedKeys, type FixedKeys } from './fixed-keys.js';
export { declaredAs, reachOf } from './reach.js';
export { isWaitOfWholes, readdressesIn, reinstalled, renamingOf } from './readdressed/index.js';
export { ORDERLESS } from './terms/index.js';
export {
  createOutliner,
  createSpeller,
  hasFilteredKeys,
  spellingOfKeys,
  spellingsOf,
  variesByKey,
  type Speller,
} from './terms/index.js';
export { edgesUsing } from './uses.js';
export { edgesOnlyIn } from './waits.js';
