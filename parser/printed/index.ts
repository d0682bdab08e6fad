export type { ErrorCause, PrintedError, PrintedPlace } from './errors/model.js';
export type { PrintedPlan, PrintedRun, PrintedStep, Printout, StepAction, Transcript } from './model.js';
export { readPrinted } from './read.js';
export { isPrinted, withoutPrinted } from './separate.js';
export { BLOCK_TYPES, looksLikeOutputs, mayShowState } from './signs.js';
export { parseTranscript, printTranscript, TRANSCRIPT_FILE } from './transcript.js';
