export { FAILED_WORKAROUNDS } from './cycles/index.js';
export {
  applyEdits,
  attributesIn,
  blockText,
  changedPaths,
  counted,
  editsBetween,
  listed,
  offsetBefore,
  quote,
  toPatch,
  withCommas,
  type TextEdit,
} from './editing/index.js';
export { loadGlobs } from './evaluate/index.js';
export { ALL_RULES } from './findings/index.js';
export { canBeChosen, isChoosable } from './impact/index.js';
export { looksLikeSchemas, schemaFiles, type Category } from './knowledge/index.js';
export {
  BINDINGS,
  type Binding,
  type Fix,
  type FixKind,
  type Migration,
  type TerraformRun,
} from './refactors/index.js';
export { surveyRoots, type DiskPlace } from './roots/index.js';
export * from './diagnosis/index.js';
export * from './formats/index.js';
export * from './view/index.js';
