export { removeEntries } from './drop-depends-on.js';
export * from './editing/index.js';
export { fixesFor, manualFix, toFix } from './fixes.js';
export type { Fix } from './fixes.js';
export { waitInside } from './narrow-depends-on.js';
export {
  editable,
  listed,
  NO_MIGRATION,
  propose,
  referencesOf,
  referencesTo,
  RISK,
  unfit,
  writerOf,
} from './proposal.js';
export type { Attempt, Editable, FixKind, Migration, Proposal } from './proposal.js';
export { managedTwin, readResourceInstead } from './read-directly/index.js';
export { BINDINGS, inlineParts, splitOut } from './split-binding/index.js';
export type { Binding } from './split-binding/index.js';
export { splitAtProvider } from './split-root/index.js';
export {
  lifecycleFlag,
  lifecycleOf,
  prefixOf,
  repetitionArgument,
  soleReference,
  stepsAfter,
  surroundings,
  unwrap,
} from './syntax.js';
export { tryOut } from './trial.js';
