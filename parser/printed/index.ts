export { isPrinted, withoutPrinted } from './separate.js';
export { BLOCK_TYPES, looksLikeOutputs, mayShowState } from './signs.js';
