export { addWaits, withCostsOfWaiting } from './add-wait/index.js';
export { correctName, likelyTarget, nearestName, writtenTarget } from './correct-name.js';
export { removeEntries } from './drop-depends-on.js';
export { addMoved } from './add-moved.js';
export { adviceFix, fixId, toFix, type Fix, type TerraformRun } from './fix.js';
export { fixesFor } from './fixes.js';
export { knownInstances } from './known-instances/index.js';
export { manualFix } from './manual.js';
export { tryMove, type AddressMove, type MoveRequest } from './move/index.js';
export type { Original, Repository } from './other-roots.js';
export { waitInside } from './narrow-depends-on/index.js';
export {
  assuming,
  NO_MIGRATION,
  propose,
  RISK,
  type Attempt,
  type FixKind,
  type Migration,
  type Proposal,
} from './proposal.js';
export { editable, isEditable, referencesTo, type Editable } from './editable.js';
export { outcomeOf, Unfit, unfit } from './unfit.js';
export { costsOfNeeding } from './provider-release.js';
export {
  criteriaOf,
  isSameCode,
  managedTwin,
  readResourceInstead,
  repetitionText,
  type Criterion,
} from './read-directly/index.js';
export { appliesUnasked, SAFETY_MEANINGS, type Safety } from './safety.js';
export { inlineParts, splitOut } from './split-binding/index.js';
export { splitAtProvider } from './split-root/index.js';
export { splitsOf, type Split, type Splits } from './splits/index.js';
export { fixesTogether } from './together.js';
export { editsOf, tryOut } from './trial.js';
