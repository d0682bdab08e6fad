export { smallCut } from './cut.js';
export { explainEdge, explainPossibility, sourceOf } from './explain.js';
export { findCycles, innerEdges } from './find.js';
export type { Cycle } from './find.js';
export { withReportedCycles } from './reported.js';
export { rejectedSelfReferences } from './self-references.js';
export { FAILED_WORKAROUNDS } from './workarounds.js';
