export { FAILED_WORKAROUNDS } from './cycles/index.js';
export * from './diagnosis/index.js';
export * from './formats/index.js';
export { applyEdits, BINDINGS, changedPaths, editsBetween, offsetBefore, toPatch } from './refactors/index.js';
export type { Binding, Fix, FixKind, Migration, TextEdit } from './refactors/index.js';
export * from './view/index.js';
