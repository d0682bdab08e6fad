import { codeSpan, splitCode, type Location } from '../../parser/index.js';
import {
  ALL_ROOTS,
  type CycleReport,
  type FirstCauseReport,
  type FixReport,
  type Summary,
} from '../diagnosis/index.js';
import { listed, SCRIPT_NAME } from '../editing/index.js';
import { changeToMermaid } from './change-picture.js';
import { commandLine } from './commands.js';
import {
  cyclesOfAll,
  foldedNotes,
  groupByRule,
  headlineOfAll,
  isFolded,
  problemsOf,
  sinceLines,
  type Problem,
} from './repository.js';
import { impactNotes, runsGivenEarlier, titleWithSafety, where } from './wording.js';

const MOST_LISTED = 50;

/** Spaces stay, since they count in a key. */
const oneLine = (text: string): string => text.replace(/[\t-\r\u2028\u2029]+/g, ' ').replace(/\p{Cc}/gu, '\uFFFD');

/** Inline code that no name can break out of. */
const code = (text: string): string => (text ? codeSpan(oneLine(text)) : '');
const prose = (text: string): string =>
  splitCode(text)
    .map((part, i) => (i % 2 ? code(part) : oneLine(part).replace(/[\\`*_[\]<>&|~#@!]/g, '\\$&')))
    .join('');
const at = (location: Location | undefined): string => (location ? ` (${code(where(location))})` : '');

const inRoot = (root: string): string => (root === '.' || root === ALL_ROOTS ? '' : ` in ${code(root)}`);

function bullets(lines: readonly string[]): string[] {
  const rest = lines.length - MOST_LISTED;
  return lines.length
    ? [
        [...lines.slice(0, MOST_LISTED), ...(rest > 0 ? [`and ${rest} more`] : [])]
          .map((line) => `- ${line}`)
          .join('\n'),
      ]
    : [];
}

const codeBlock = (text: string): string => text.replace(/^(?=.)/gm, '    ');

const section = (title: string, lines: readonly string[]): string[] =>
  lines.length ? [`### ${title}`, ...bullets(lines)] : [];

function fixLines({ title, safety, summary, costs, cut, migration, obstacles = [], runs }: FixReport): string[] {
  const existing = migration?.steps.length
    ? ['For existing infrastructure:', ...bullets([...migration.steps, migration.plan].map(prose))]
    : [];
  return [
    `**Fix:** ${prose(titleWithSafety({ title, safety }))}. ${prose(summary)}`,
    ...(runs ? [runs.map((run) => `    ${oneLine(commandLine(run))}`).join('\n')] : []),
    ...bullets([
      ...cut.map(({ sentence, location }) => prose(sentence) + at(location)),
      ...[...costs, ...obstacles].map(prose),
    ]),
    ...existing,
    ...(migration?.code ? ['Blocks to fill in:', codeBlock(migration.code)] : []),
    ...(migration?.script
      ? [`<details><summary>${SCRIPT_NAME}</summary>`, codeBlock(migration.script.trimEnd()), '</details>']
      : []),
  ];
}

function bestFixLines(best: FixReport, earlier: readonly CycleReport[]): string[] {
  const given = runsGivenEarlier(best, earlier);
  return given ? [`**Fix:** ${given}`] : fixLines(best);
}

function cycleLines(
  { members, steps, certain, note, fixes: [best, ...others] }: CycleReport,
  i: number,
  root = '.',
  earlier: readonly CycleReport[] = [],
): string[] {
  return [
    `### ${certain ? 'Cycle' : 'Possible cycle'} ${i + 1}${inRoot(root)}`,
    ...(steps.length
      ? [
          steps
            .slice(0, MOST_LISTED)
            .map(({ sentence, location }, step) => `${step + 1}. ${prose(sentence)}${at(location)}`)
            .join('\n'),
        ]
      : bullets(members.map(code))),
    ...(note ? [prose(note)] : []),
    ...(best ? bestFixLines(best, earlier) : []),
    ...(others.length ? ['Other ways:', ...bullets(others.map((fix) => prose(titleWithSafety(fix))))] : []),
  ];
}

/** What follows a diagnosis while some steps are simulated on top of it. */
export function simulationToMarkdown(titles: readonly string[], status: string): string {
  return `\n${section(`Simulated, not applied: ${status.toLowerCase()}`, titles.map(prose)).join('\n\n')}\n`;
}

function problemSections(summaries: readonly Summary[]): string[] {
  const problems = problemsOf(summaries);
  const line = ({ severity, rule, message, location, finding, roots }: Problem): string =>
    `**${severity}**${finding ? ` ${code(rule)}` : ''}${at(location)}: ${prose(message)}${finding && roots.length > 1 ? ` (in ${roots.length} roots)` : ''}`;
  const notes = problems.filter((each) => isFolded(each, summaries));
  return [
    ...section(
      'Findings',
      groupByRule(problems.filter((each) => each.finding && !isFolded(each, summaries))).flatMap((group) =>
        group.problems.map(line),
      ),
    ),
    ...section(
      'Problems in the input',
      problems.filter((each) => !each.finding && !isFolded(each, summaries)).map(line),
    ),
    ...(notes.length
      ? [`<details><summary>${foldedNotes(notes)}</summary>`, ...bullets(notes.map(line)), '</details>']
      : []),
  ];
}

function sinceSections(summaries: readonly Summary[]): string[] {
  const picture = changeToMermaid(summaries);
  return [
    ...section('What changes', summaries.flatMap(sinceLines).map(prose)),
    ...(picture ? ['```mermaid\n' + picture + '```'] : []),
  ];
}

function detailSections({ dataSources, impact, plan }: Summary): string[] {
  const late = dataSources.filter(({ read, chain }) => read === 'apply' || chain.length);
  const effects =
    impact?.effects.map(({ id, effect, explanation }) => `${code(id)}: **${effect}**. ${prose(explanation)}`) ?? [];
  const cause = ({ node, explanation, effects: caused }: FirstCauseReport): string =>
    `${code(node)}: ${prose(explanation)}${caused.length ? ` It changes ${prose(listed(caused, 8))}.` : ''}`;
  return [
    ...(plan ? [`### ${plan.headline}`, ...bullets(plan.firstCauses.map(cause))] : []),
    ...section(
      'Data sources not read during plan',
      late.map(({ id, read, explanation }) => `${code(id)}: **${read}**. ${prose(explanation)}`),
    ),
    ...section('Impact of the change', impact ? [...impactNotes(impact).map(prose), ...effects] : []),
  ];
}

/** A diagnosis for a pull request. */
export function toMarkdown(summary: Summary): string {
  const { status, root, cycles, since, about } = summary;
  const parts = [
    `## Unknot: ${status}${about.place ? ` ${about.place}` : inRoot(root)}${since ? `, new since ${code(since.revision)}` : ''}`,
    ...cycles.slice(0, MOST_LISTED).flatMap((cycle, i) => cycleLines(cycle, i, '.', cycles.slice(0, i))),
    ...problemSections([summary]),
    ...(since ? sinceSections([summary]) : detailSections(summary)),
  ];
  return `${parts.join('\n\n')}\n`;
}

/** For several roots, of which the first is the graph between the others. */
export function repositoryToMarkdown(summaries: readonly Summary[]): string {
  const parts = [
    `## Unknot: ${prose(headlineOfAll(summaries))}`,
    ...cyclesOfAll(summaries)
      .slice(0, MOST_LISTED)
      .flatMap(({ root, cycle }, i) => cycleLines(cycle, i, root)),
    ...problemSections(summaries),
    ...sinceSections(summaries),
  ];
  return `${parts.join('\n\n')}\n`;
}
