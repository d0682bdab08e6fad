export { analyse } from './analyse.js';
export type { Analysis, ConfigurationSubject, Subject } from './analysis.js';
export {
  CANNOT_TELL,
  describeEdge,
  describeFix,
  describeOrder,
  placeOf,
  statusLine,
  statusOf,
  summarise,
} from './describe.js';
export { checkOptions, describeAll, diagnose, fails, type FailOn } from './diagnose.js';
export { workspacePath } from './inputs.js';
export { openPlan } from './open-plan.js';
export { ALL_ROOTS, type Cut, type Options } from './options.js';
export { otherRootsWithCycles } from './other-roots.js';
export { bulkFixes, findFix, findingsIn, fixesOfCycle, fixesTitled } from './remedies.js';
export { earlierOf, NOTHING_EARLIER, onlySince, withCycles, type Earlier } from './since.js';
export type * from './report.js';
