export type { ErrorCause, PrintedError, PrintedPlace, Refusal } from './errors/model.js';
export { refusalIn } from './errors/refusals.js';
export { BLOCK_TYPES, isLog } from './is-log.js';
export type { PrintedPlan, PrintedRun, PrintedStep, Printout, StepAction, Transcript } from './model.js';
export { readQuotation } from './quotation.js';
export { readPrinted } from './read.js';
export { isPrinted, withoutPrinted } from './separate.js';
export { looksLikeOutputs, mayShowState } from './signs.js';
export { parseTranscript, printTranscript, TRANSCRIPT_FILE } from './transcript.js';
