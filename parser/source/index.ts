export { decodeText } from './decode.js';
export type { Diagnostic, Severity } from './diagnostic.js';
export { InputError } from './input-error.js';
export { checkSize, LIMITS, refuse } from './limits.js';
export { stripLogDecoration } from './log-lines.js';
export { fileName, folderOf, joinPath, relativePath } from './paths.js';
export { createLocator, spanOf, within } from './span.js';
export type { Files, Location, Locator, Range, Span } from './span.js';
