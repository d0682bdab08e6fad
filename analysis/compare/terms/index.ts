export {
  anyFrame,
  anyInstance,
  bodyTerms,
  inInstance,
  inModule,
  repetitionOf,
  rootFrame,
  termOf,
  writtenRepetition,
} from './build.js';
export { asStored } from './conversions.js';
export { isMarkedSensitive } from './definitions.js';
export type { Correspondence } from './correspondence.js';
export { equivalence, ORDERLESS, type Equivalence } from './equivalence.js';
export { AS_COLLECTION, isFullyTyped } from './forms.js';
export { memberValues } from './member-values.js';
export { mayBeSensitive, mayHaveSensitiveKeys } from './sensitivity.js';
export { idOf, keysOf, member, type Frame, type Named, type Side, type Term } from './term.js';
export {
  createOutliner,
  createSpeller,
  hasFilteredKeys,
  spellingOfKeys,
  spellingsOf,
  variesByKey,
  type Speller,
} from './spelling.js';
