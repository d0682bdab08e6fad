export { smallCut } from './cut.js';
export { explainEdge, explainPossibility, sourceOf } from './explain.js';
export { findCycles, innerEdges } from './find.js';
export type { Cycle } from './find.js';
export { withReportedCycles } from './reported.js';
export { examine } from './examine.js';
export type { Examined } from './examine.js';
export { FAILED_WORKAROUNDS } from './workarounds.js';
