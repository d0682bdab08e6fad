export {
  addAttribute,
  addIgnoredChanges,
  addLocal,
  addOutput,
  addToList,
  addVariable,
  appendDeclaration,
  removeAttribute,
  removeFromList,
} from './declarations.js';
export { createDraft, finishDraft, freshName, insertAfter, insertBefore, removeLines, replace, slug } from './draft.js';
export type { Draft } from './draft.js';
export { layOut } from './layout.js';
export { toPatch } from './patch.js';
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
} from './source-text.js';
export type { Replacement } from './source-text.js';
export { applyEdits, changedPaths, editsBetween, offsetBefore } from './text-edits.js';
export type { TextEdit } from './text-edits.js';
