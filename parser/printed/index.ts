export { isPrinted, withoutPrinted } from './separate.js';
export { BLOCK_TYPES, looksLikeOutputs, OBJECT_HEADING } from './signs.js';
