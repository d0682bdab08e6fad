export { codeSpan, splitCode } from '../../parser/index.js';
export { commandLine } from './commands.js';
export { toDot } from './dot.js';
export { repositoryToMarkdown, SHOWN_IN_MARKDOWN, simulationToMarkdown, toMarkdown } from './markdown.js';
export { failureNotes, graveImpactNotes, impactNotes, readerHeadline, readerNotes } from './impact-notes.js';
export { effectGroups, type EffectGroup } from './effect-groups.js';
export { namesInCycle, namesInEntry, namesInError, namesInFinding, namesInFixes } from './names-in-reports.js';
export { shortNames, WHOLE_NAMES, withShortNames, type ShortNames } from './short-names.js';
export { mermaidProblem, toMermaid } from './mermaid.js';
export {
  cyclesOfAll,
  foldedNotes,
  groupByRule,
  headlineOfAll,
  isFolded,
  edgeLines,
  lateReadLines,
  sinceWords,
  verdictOnAll,
  type ProblemGroup,
} from './repository.js';
export { createTally, INPUT_RULE, problemOfEntry, problemsOf, type Problem } from './problems.js';
export { entriesOf, type FindingEntry } from './entries.js';
export { unsureRootsOf, type Unsure } from './unsure-roots.js';
export {
  errorEntriesOf,
  notAboutOrder,
  pointerToCycle,
  standingOf,
  SUSPECTS_NOTE,
  withoutExplaining,
  type ErrorEntry,
  type FailedBlock,
} from './reported.js';
export { freeWaitsSentence, hasFailedStep, pathRows, pathTitle, priceSentence } from './timeline-parts.js';
export { toSarif } from './sarif.js';
export { runsGivenEarlier, safetyNote, where } from './wording.js';
export { unexplainedChanges } from './other-changes.js';
export {
  actionWord,
  briefPlace,
  isSelfEvident,
  causeLabel,
  changeCounts,
  changeEntriesOf,
  changesByRoot,
  countsOfAll,
  isGrave,
  subjectOfEntry,
  withChangeCounts,
  type ChangeEntry,
} from './review.js';
export { edgeCounts, isAffected, mendedByBranch, reviewNotes, UNSEEN_NOTE } from './review-notes.js';
