import type { FindingReport, FirstCauseReport, ReaderReport, Shown, Summary } from '../diagnosis/index.js';
import { listed } from '../editing/index.js';
import { MISSING_MOVED } from '../findings/index.js';
import { effectGroups } from './effect-groups.js';
import { impactNotes, readerHeadline, readerNotes } from './impact-notes.js';
import { certainFirst, cycleSections, inRoot } from './markdown-cycles.js';
import { errorSections } from './markdown-errors.js';
import { fitted, type MarkdownPen } from './markdown-pen.js';
import { edgeSections, folded, planSections } from './markdown-review.js';
import { timelineSections } from './markdown-timeline.js';
import { unexplainedChanges } from './other-changes.js';
import { problemsOf, type Problem } from './problems.js';
import { cyclesOfAll, foldedNotes, groupByRule, headlineOfAll, isFolded, sinceWords } from './repository.js';
import { errorEntriesOf, withoutExplaining } from './reported.js';
import { changeCounts, withChangeCounts } from './review.js';
import { unsureRootsOf } from './unsure-roots.js';
import { where } from './wording.js';

/** GitHub refuses a longer comment. */
const COMMENT_SIZE = 65_536;
const SIMULATION_SIZE = 4000;
const REPORT_SIZE = COMMENT_SIZE - SIMULATION_SIZE - 1;

/** Of a group's nodes, of a problem's copies, and of the roots with one cause. */
const MOST_NAMED = 5;

/** A missing wait or `moved` block is mended by a few lines, so of all findings only those have their fixes in a comment. */
const hasFixInComment = ({ needs, rule }: FindingReport): boolean => !!needs?.length || rule === MISSING_MOVED.name;

export const SHOWN_IN_MARKDOWN: Shown = {
  cycle: () => true,
  finding: (finding) => hasFixInComment(finding) && finding.severity !== 'note',
};

/** What follows a diagnosis while some steps are simulated on top of it. */
export function simulationToMarkdown(titles: readonly string[], status: string): string {
  const heading = `Simulated, not applied: ${status.toLowerCase()}`;
  return `\n${fitted(SIMULATION_SIZE, ({ section, prose }) => section(heading, titles.map(prose)))}`;
}

function firstFew<T>({ room }: MarkdownPen, items: readonly T[], write: (item: T) => string): string {
  const named = items.slice(0, Math.min(MOST_NAMED, room.entries)).map(write);
  const rest = items.length - named.length;
  return named.join(', ') + (rest ? ` and ${rest} more` : '');
}

function problemLine(pen: MarkdownPen, problem: Problem): string {
  const { code, prose, at } = pen;
  const { severity, rule, message, location, finding, members, roots, copies } = problem;
  const isGroup = members.length > 1;
  const label = `**${severity}**${finding ? ` ${code(rule)}` : ''}${isGroup ? '' : at(location)}`;
  const count = rule !== 'missing-source' && roots.length > 1 ? ` (in ${roots.length} roots)` : '';
  const fix = finding && hasFixInComment(finding) ? finding.fixes[0] : undefined;
  const details = [
    isGroup && firstFew(pen, members, (member) => code(member.node) + at(member.location)),
    copies.length > 0 && `Also at ${firstFew(pen, copies, (place) => code(where(place)))}`,
    fix && `**Fix:** ${prose(fix.title)} (${fix.safety})`,
  ].filter(Boolean);
  return [`${label}: ${prose(message)}${count}`, ...details].join('\n  - ');
}

function unsureSection(pen: MarkdownPen, summaries: readonly Summary[]): string[] {
  const unsure = unsureRootsOf(summaries);
  if (!unsure) return [];
  const lines = unsure.causes.map(({ cause, roots }) => `${pen.prose(cause)}: ${firstFew(pen, roots, pen.code)}`);
  if (!summaries[0]?.since) return pen.section(unsure.title, lines);
  return folded(unsure.title, pen.bullets(lines));
}

function problemSections(pen: MarkdownPen, summaries: readonly Summary[]): string[] {
  const { bullets, section } = pen;
  const problems = problemsOf(summaries);
  const line = (problem: Problem): string => problemLine(pen, problem);
  // What the branch does not cause would bury what it does.
  const isAside = (each: Problem): boolean =>
    isFolded(each, summaries) || (!!summaries[0]?.since && each.severity === 'note');
  const notes = problems.filter(isAside);
  const shown = problems.filter((each) => !isAside(each));
  const findings = groupByRule(shown.filter(({ finding }) => finding)).flatMap((group) => group.problems);
  return [
    ...section('Findings', findings.map(line)),
    ...section('Problems in the input', shown.filter(({ finding }) => !finding).map(line)),
    ...folded(foldedNotes(notes), bullets(notes.map(line))),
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
  const { dataSources, impact, plan, changes = [], timeline } = summary;
  const late = dataSources.filter(({ read, chain }) => read === 'apply' || chain.length);
  const effects = effectGroups(impact?.effects ?? []).flatMap(({ label, effects: members, isFolded: isMinor }) =>
    isMinor
      ? [`**${label}**: ${prose(listed(members.map(({ id }) => id)))}`]
      : members.map(({ id, explanation }) => `${code(id)}: **${label}**. ${prose(explanation)}`),
  );
  const others = (plan?.isPrinted && !timeline ? unexplainedChanges(plan, changes) : []).map(
    ({ address, explanation }) => `${code(address)}: ${prose(explanation)}`,
  );
  const cause = ({ node, explanation, effects: caused }: FirstCauseReport): string =>
    `${code(node)}: ${prose(explanation)}${caused.length ? ` It changes ${prose(listed(caused, 8))}.` : ''}`;
  return [
    ...(plan ? [`### ${prose(plan.headline)}`, ...bullets([...plan.firstCauses.map(cause), ...others])] : []),
    ...(plan?.notes ?? []).map(prose),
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
  const line = `${status}${place}${since ? sinceWords(verdict) + pen.code(since.revision) : ''}`;
  return `## Unknot: ${withChangeCounts(line, changeCounts(since?.changes ?? []), verdict.kind === 'cycles')}`;
}

/** A diagnosis that fits a pull request's comment. */
export function toMarkdown(summary: Summary): string {
  const cycles = summary.cycles.map((cycle) => ({ root: '.', cycle }));
  const errors = errorEntriesOf([summary]);
  return fitted(REPORT_SIZE, (pen) => [
    heading(pen, summary),
    ...errorSections(pen, errors, summary.cycles.toSorted(certainFirst), false),
    ...cycleSections(pen, cycles),
    ...planSections(pen, [summary]),
    ...problemSections(pen, [withoutExplaining(summary, errors)]),
    ...timelineSections(pen, summary.timeline),
    ...(summary.since ? edgeSections(pen, [summary]) : detailSections(pen, summary)),
  ]);
}

/** For several roots, of which the first is the graph between the others. */
export function repositoryToMarkdown(summaries: readonly Summary[]): string {
  const errors = errorEntriesOf(summaries);
  const cycles = summaries.flatMap((summary) => summary.cycles).sort(certainFirst);
  return fitted(REPORT_SIZE, (pen) => [
    `## Unknot: ${pen.prose(headlineOfAll(summaries))}`,
    ...errorSections(pen, errors, cycles, true),
    ...cycleSections(pen, cyclesOfAll(summaries)),
    ...planSections(pen, summaries),
    ...problemSections(
      pen,
      summaries.map((summary) => withoutExplaining(summary, errors)),
    ),
    ...unsureSection(pen, summaries),
    ...summaries.flatMap(({ timeline, root }) => timelineSections(pen, timeline, inRoot(pen, root))),
    ...edgeSections(pen, summaries),
  ]);
}
