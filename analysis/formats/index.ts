export { codeSpan, splitCode } from '../../parser/index.js';
export { commandLine } from './commands.js';
export { toDot } from './dot.js';
export { repositoryToMarkdown, simulationToMarkdown, toMarkdown } from './markdown.js';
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
export { impactNotes, runsGivenEarlier, safetyNote, where } from './wording.js';
