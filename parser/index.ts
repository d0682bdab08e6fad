export * from './address/index.js';
export * from './cycle-error/index.js';
export * from './dot/index.js';
export * from './graph/index.js';
export * from './hcl/index.js';
export { holdsValues, inputKind, isInputPath, keptOf, type InputKind } from './input-kind.js';
export { looksLikePlanFile, PLAN_COMMAND } from './plan-input.js';
export * from './source/index.js';
export * from './terraform/index.js';
export {
  parseTranscript,
  printTranscript,
  readPrinted,
  readQuotation,
  refusalIn,
  roundedToMilliseconds,
  TRANSCRIPT_FILE,
} from './printed/index.js';
export type * from './printed/index.js';
