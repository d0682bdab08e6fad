export { analyseRoot } from './analyse-root.js';
export { analyse, findRoot, rootChoices } from './analyse.js';
export type { Analysis, Renaming, RootChoice } from './analysis.js';
export { ALL_SHOWN, CYCLES_SHOWN, describeFix, fixesOf, withFixes, type Shown } from './describe-fixes.js';
export { describeOrder, summarise, withGraph } from './describe.js';
export { checkOptions, describeAll, fails } from './diagnose.js';
export { findingsIn } from './findings.js';
export { hasInstances } from './instances.js';
export {
  describeMove,
  moveIn,
  refusalIfUnproved,
  splitsIn,
  type MadeMove,
  type MoveReport,
  type MoveResult,
  type RefusedMove,
} from './moves.js';
export { mendedBetween, type Mended } from './mended.js';
export { diagnosticKey, isOldCycle, withoutOld } from './old-problems.js';
export { ALL_ROOTS, namesAddresses, type Cut, type Options } from './options.js';
export { describeEdge, placeOf } from './places.js';
export { anonymousTranscript } from './printed/anonymous.js';
export { reportedIn } from './printed/errors/index.js';
export { findFix, fixesOfCycle, fixWithEdits } from './remedies.js';
export { placeKey, withoutRepeats, withRepeats } from './repeats.js';
export {
  handoversOf,
  reviewOf,
  sharedStateCaveats,
  unreviewed,
  withReview,
  type Handovers,
  type Review,
} from './review/index.js';
export { otherRootsWithCycles, printoutsByRoot, rootOfError, worstRoot } from './root-search.js';
export { folderOfScope, scopesOf } from './scopes.js';
export { earlierOf, NOTHING_EARLIER, onlySince, withoutOldSince, type Earlier } from './since.js';
export { bulkFixes } from './subjects/configuration/fixes.js';
export { leadsToOtherRoots } from './subjects/configuration/neighbours.js';
export { mayChangeOutputs } from './subjects/configuration/readers.js';
export { NONE_IN_SIGHT, statusLine, verdictOf, type Verdict } from './verdict.js';
export type * from './printed/error-report.js';
export type * from './printed/run-report.js';
export type * from './report.js';
export type * from './since-report.js';
