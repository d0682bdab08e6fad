export { ALL_ROOTS, analyse } from './analyse.js';
export type { Analysis, Cut, Options } from './analyse.js';
export { describeEdge, describeFix, describeOrder, placeOf, statusOf, summarise } from './describe.js';
export { checkOptions, describeAll, diagnose, hasErrors } from './diagnose.js';
export { fixAll } from './fix-all.js';
export { otherRootsWithCycles } from './other-roots.js';
export { workspacePath } from './inputs.js';
export { findFix, fixesOfCycle, fixesTitled } from './remedies.js';
export type * from './report.js';
