export { smallCut } from './cut.js';
export { examine, type Examined } from './examine.js';
export { explainEdge, explainPossibility, sourceOf } from './explain.js';
export {
  certainCycleAmong,
  confirmedBy,
  disjointLoops,
  findApplyCycles,
  findCycles,
  findRootCycles,
  innerEdges,
  isBetweenRoots,
  isBetweenStates,
  type Cycle,
} from './find.js';
export { shareAmong, withReportedCycles } from './reported.js';
export { FAILED_WORKAROUNDS } from './workarounds.js';
