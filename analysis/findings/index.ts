export type { Finding } from './finding.js';
export type { FindingGroup, RuleContext, RuleDescription } from './rule.js';
export { ALL_RULES, findingsOf, RULES } from './run-rules.js';
export { loadCommandReader } from './shell-effects.js';
export { stateCycles } from './state-cycle.js';
