export { codeSpan, splitCode } from '../../parser/index.js';
export { commandLine } from './commands.js';
export { toDot } from './dot.js';
export { repositoryToMarkdown, simulationToMarkdown, toMarkdown } from './markdown.js';
export { graveImpactNotes, impactNotes, readerHeadline, readerNotes } from './impact-notes.js';
export { effectGroups, type EffectGroup } from './effect-groups.js';
export { namesInCycle, namesInFinding, namesInFixes } from './names-in-reports.js';
export { shortNames, WHOLE_NAMES, withShortNames, type ShortNames } from './short-names.js';
export { mermaidProblem, toMermaid } from './mermaid.js';
export {
  cyclesOfAll,
  foldedNotes,
  groupByRule,
  headlineOfAll,
  INPUT_RULE,
  isFolded,
  problemsOf,
  sinceLines,
  sinceWords,
  verdictOnAll,
  type Problem,
  type ProblemGroup,
} from './repository.js';
export { toSarif } from './sarif.js';
export { runsGivenEarlier, safetyNote, where } from './wording.js';
