import type { FirstCauseReport, ReaderReport, Summary } from '../diagnosis/index.js';
import { listed } from '../editing/index.js';
import { changeToMermaid } from './change-picture.js';
import { effectGroups } from './effect-groups.js';
import { impactNotes, readerHeadline, readerNotes } from './impact-notes.js';
import { cycleSections, inRoot } from './markdown-cycles.js';
import { fitted, type MarkdownPen } from './markdown-pen.js';
import {
  cyclesOfAll,
  foldedNotes,
  groupByRule,
  headlineOfAll,
  isFolded,
  problemsOf,
  sinceLines,
  sinceWords,
  type Problem,
} from './repository.js';

/** GitHub refuses a longer comment. */
const COMMENT_SIZE = 65_536;
const SIMULATION_SIZE = 4000;
const REPORT_SIZE = COMMENT_SIZE - SIMULATION_SIZE - 1;

/** What follows a diagnosis while some steps are simulated on top of it. */
export function simulationToMarkdown(titles: readonly string[], status: string): string {
  const heading = `Simulated, not applied: ${status.toLowerCase()}`;
  return `\n${fitted(SIMULATION_SIZE, ({ section, prose }) => section(heading, titles.map(prose)))}`;
}

function problemSections(pen: MarkdownPen, summaries: readonly Summary[]): string[] {
  const { code, prose, at, bullets, section } = pen;
  const problems = problemsOf(summaries);
  const line = ({ severity, rule, message, location, finding, roots }: Problem): string =>
    `**${severity}**${finding ? ` ${code(rule)}` : ''}${at(location)}: ${prose(message)}${finding && roots.length > 1 ? ` (in ${roots.length} roots)` : ''}`;
  const notes = problems.filter((each) => isFolded(each, summaries));
  const shown = problems.filter((each) => !isFolded(each, summaries));
  const findings = groupByRule(shown.filter(({ finding }) => finding)).flatMap((group) => group.problems);
  return [
    ...section('Findings', findings.map(line)),
    ...section('Problems in the input', shown.filter(({ finding }) => !finding).map(line)),
    ...(notes.length
      ? [`<details><summary>${foldedNotes(notes)}</summary>`, ...bullets(notes.map(line)), '</details>']
      : []),
  ];
}

function sinceSections({ room, prose, section }: MarkdownPen, summaries: readonly Summary[]): string[] {
  const picture = changeToMermaid(summaries, room);
  return [
    ...section('What changes', summaries.flatMap(sinceLines).map(prose)),
    ...(picture ? ['```mermaid\n' + picture + '```'] : []),
  ];
}

function readerLine(reader: ReaderReport): string {
  const groups = effectGroups(reader.effects).map(({ label, effects }) => {
    const ids = effects.map(({ id }) => id);
    return `${listed(ids)}: ${label}.`;
  });
  return [readerHeadline(reader), ...groups, ...readerNotes(reader)].join(' ');
}

function detailSections({ code, prose, bullets, section }: MarkdownPen, summary: Summary): string[] {
  const { dataSources, impact, plan } = summary;
  const late = dataSources.filter(({ read, chain }) => read === 'apply' || chain.length);
  const effects = effectGroups(impact?.effects ?? []).flatMap(({ label, effects: members, isFolded: isMinor }) =>
    isMinor
      ? [`**${label}**: ${prose(listed(members.map(({ id }) => id)))}`]
      : members.map(({ id, explanation }) => `${code(id)}: **${label}**. ${prose(explanation)}`),
  );
  const cause = ({ node, explanation, effects: caused }: FirstCauseReport): string =>
    `${code(node)}: ${prose(explanation)}${caused.length ? ` It changes ${prose(listed(caused, 8))}.` : ''}`;
  return [
    ...(plan ? [`### ${prose(plan.headline)}`, ...bullets(plan.firstCauses.map(cause))] : []),
    ...section(
      'Data sources not read during plan',
      late.map(({ id, read, explanation }) => `${code(id)}: **${read}**. ${prose(explanation)}`),
    ),
    ...section('Impact of the change', impact ? [...impactNotes(impact).map(prose), ...effects] : []),
    ...section('Then, in other roots', (impact?.readers ?? []).map(readerLine).map(prose)),
  ];
}

function heading(pen: MarkdownPen, { status, verdict, root, since, about }: Summary): string {
  const place = about.place ? ` ${pen.prose(about.place)}` : inRoot(pen, root);
  return `## Unknot: ${status}${place}${since ? sinceWords(verdict) + pen.code(since.revision) : ''}`;
}

/** A diagnosis that fits a pull request's comment. */
export function toMarkdown(summary: Summary): string {
  const cycles = summary.cycles.map((cycle) => ({ root: '.', cycle }));
  return fitted(REPORT_SIZE, (pen) => [
    heading(pen, summary),
    ...cycleSections(pen, cycles),
    ...problemSections(pen, [summary]),
    ...(summary.since ? sinceSections(pen, [summary]) : detailSections(pen, summary)),
  ]);
}

/** For several roots, of which the first is the graph between the others. */
export function repositoryToMarkdown(summaries: readonly Summary[]): string {
  return fitted(REPORT_SIZE, (pen) => [
    `## Unknot: ${pen.prose(headlineOfAll(summaries))}`,
    ...cycleSections(pen, cyclesOfAll(summaries)),
    ...problemSections(pen, summaries),
    ...sinceSections(pen, summaries),
  ]);
}
