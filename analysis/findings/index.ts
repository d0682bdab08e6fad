export { MISSING_MOVED, missingMoved, preventDestroy } from './branch.js';
export { movedBlock } from './moved-block.js';
export { writersFor } from './file-pairs.js';
export type { Finding } from './finding.js';
export { missingOutputs } from './missing-output.js';
export type { FindingGroup, RuleContext, RuleDescription } from './rule.js';
export { ALL_RULES, findingsOf, REPLACEMENT_RULES, RULES } from './run-rules.js';
export { loadCommandReader } from './shell-effects.js';
export { stateCycles } from './state-cycle.js';
