export {
  addAttribute,
  addIgnoredChanges,
  addLocal,
  addOutput,
  addToList,
  addVariable,
  outputFor,
} from './declarations.js';
export {
  createEditBuilder,
  freshName,
  insertAfter,
  insertBefore,
  removeLines,
  replace,
  RESERVED_VARIABLES,
  slug,
  type EditBuilder,
} from './edit-builder.js';
export { finishEdits } from './finish.js';
export { isGenerated } from './generated.js';
export { layOut } from './layout.js';
export { diffsBetween, toPatch, type FileDiff } from './patch.js';
export { isDirective, removeFromList, removeWithComments, withCommentsOf } from './removal.js';
export * from './relocate/index.js';
export {
  argumentText,
  asOperand,
  blockText,
  commentsIn,
  inClause,
  inTemplate,
  keyText,
  quote,
  rewritten,
  sourceText,
  withLeadingComments,
  type Replacement,
} from './source-text.js';
export { counted, listed, shellWord, withCommas } from './wording.js';
export {
  attributesIn,
  attributeStep,
  hasFlag,
  isGuarded,
  isNullLiteral,
  lifecycleFlag,
  lifecycleOf,
  localOf,
  prefixOf,
  referencesIn,
  repetitionArgument,
  rootName,
  soleReference,
  splitReference,
  stepsAfter,
  surroundings,
  unwrap,
  variableOf,
} from './syntax.js';
export {
  applyEdits,
  changedPaths,
  differingPaths,
  editsBetween,
  editText,
  offsetBefore,
  overlap,
  rebased,
  removedPaths,
  type TextEdit,
} from './text-edits.js';
