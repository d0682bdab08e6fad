export { findingsOf, RULES } from './run-rules.js';
export type { Finding } from './run-rules.js';
export type { RuleContext } from './rule.js';
export { STATE_CYCLE, stateCycles } from './state-cycle.js';
