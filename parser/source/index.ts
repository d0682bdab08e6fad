export { codeSpan, splitCode } from './code-span.js';
export { decodeText, isBinary, isUtf8 } from './decode.js';
export { gap, gravestFirst, isGap, remark, type Diagnostic, type Severity } from './diagnostic.js';
export { addToGroup, distinct, distinctOrNone, groupBy } from './groups.js';
export { InputError, outcomeWithinLimits } from './input-error.js';
export { jsonFields, type JsonFields } from './json-fields.js';
export { checkSize, LIMITS, refuse } from './limits.js';
export { stripLogDecoration, unquotedField, withoutColours } from './log-lines.js';
export { fileName, folderOf, isWithinFolder, joinPath, relativePath } from './paths.js';
export { derivedOf, remembered, type Cache, type Derivable } from './remembered.js';
export {
  createLocator,
  spanOf,
  within,
  type Files,
  type Location,
  type Locator,
  type Range,
  type Span,
} from './span.js';
