export {
  addAttribute,
  addIgnoredChanges,
  addLocal,
  addOutput,
  addToList,
  addVariable,
  outputFor,
  removeAttribute,
  removeFromList,
} from './declarations.js';
export { createDraft, freshName, insertAfter, insertBefore, removeLines, replace, slug, type Draft } from './draft.js';
export { finishDraft } from './finish.js';
export { layOut } from './layout.js';
export { toPatch } from './patch.js';
export {
  argumentText,
  asOperand,
  blockText,
  commentsIn,
  counted,
  inClause,
  inTemplate,
  keyText,
  listed,
  quote,
  rewritten,
  sourceText,
  withLeadingComments,
  type Replacement,
} from './source-text.js';
export {
  attributesIn,
  highestVersion,
  isGuarded,
  isNullLiteral,
  lifecycleFlag,
  lifecycleOf,
  prefixOf,
  referencesIn,
  repetitionArgument,
  rootName,
  soleReference,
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
