export { isThroughChecks, loopingCheckWaits, mayCreate } from './check-waits.js';
export { smallCut } from './cut.js';
export { examine, latentGraphOf, type Examined } from './examine.js';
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
export { isAmongMoves } from './move-loops.js';
export { ambiguousMoves, depthOf, isPartOf, isWhole, pathOf, placedMoves, type PlacedMove } from './move-order.js';
export { carriedBy, createMover, formerAddresses } from './mover.js';
export { shareAmong, withReportedCycles, writtenAmong } from './reported.js';
export { defeatsWorkarounds, FAILED_WORKAROUNDS } from './workarounds.js';
