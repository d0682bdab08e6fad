export { buildApplyGraph, inShuffledOrders, type ApplyGraph } from './build-apply-graph.js';
export {
  countsAsUnknown,
  MOST_SOURCES,
  originsOf,
  type ChangeOrigin,
  type Origins,
  type Source,
  type TracedArgument,
} from './causes/index.js';
export type { Evaluation } from './evaluation.js';
export type { Harm, HarmKind } from './harm.js';
export { resourcesHidingFlags, suspectsOfHiddenCycle, withHiddenFlagsSet } from './hidden-flags.js';
export { omittedFrom, suspectsOfOmittedCycle } from './omitted.js';
export {
  isConfigured,
  isPending,
  isReplaced,
  runOf,
  runWithoutState,
  withFlag,
  type ApplyRun,
  type PlannedInstance,
} from './run.js';
export { actionId } from './steps/vertices.js';
export { suspectsOfUnseenAliases, suspectsOfUnseenReferences } from './unseen-references.js';
export { searchWayOut, type WayOut } from './way-out.js';
export { blockOf, linksOf, wiringOfLinks, wiringOfSource, type Wiring } from './wiring.js';
