export { defeatsWorkarounds, FAILED_WORKAROUNDS } from './cycles/index.js';
export {
  applyEdits,
  blockText,
  changedPaths,
  counted,
  differingPaths,
  diffsBetween,
  editsBetween,
  listed,
  quote,
  isScriptPath,
  SCRIPT_NAME,
  shellWord,
  toPatch,
  withCommas,
  type FileDiff,
  type TextEdit,
} from './editing/index.js';
export { ALL_RULES } from './findings/index.js';
export { isChoosable } from './impact/index.js';
export { BINDINGS, looksLikeSchemas, schemaFiles, type Binding, type Category } from './knowledge/index.js';
export {
  appliesUnasked,
  SAFETY_MEANINGS,
  type AddressMove,
  type Fix,
  type FixKind,
  type Migration,
  type MoveRequest,
  type Safety,
  type Split,
  type Splits,
  type TerraformRun,
} from './refactors/index.js';
export { duration } from './timeline/index.js';
export * from './project/index.js';
export * from './diagnosis/index.js';
export * from './formats/index.js';
export * from './view/index.js';
// The part of the workbench that has no history, and so needs none of the libraries for storing one.
export { analyseEdited } from './workbench/edited.js';
export { fixAll, fixesLeft, unsafeFixOf, type FixControls, type Fixing } from './workbench/fix-all.js';
export { branchFixes, fixBranch } from './workbench/fix-branch.js';
export { fixErrors } from './workbench/fix-errors.js';
export { chosenFix } from './workbench/fix-one.js';
export { createHost, type Host } from './workbench/host.js';
export { chosenMove, offeredSplits } from './workbench/move.js';
export { filesAfterMove } from './workbench/moved-files.js';
