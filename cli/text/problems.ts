import {
  foldedNotes,
  groupByRule,
  INPUT_RULE,
  isFolded,
  namesInEntry,
  NONE_IN_SIGHT,
  problemsOf,
  unsureRootsOf,
  verdictOnAll,
  where,
  writtenName,
  type FindingReport,
  type Place,
  type Problem,
  type ProblemGroup,
  type Summary,
} from '../../analysis/index.js';
import { briefFix } from './fixes.js';
import { printable } from '../terminal.js';
import { chainLines, excerpt, indent, section, shortening, type TextView } from './layout.js';

const COLOURS = { error: 'red', warning: 'yellow', note: 'dim' } as const;
/** Of one rule's findings, this many are printed in full, and then this many as a line each. */
export const MOST_IN_FULL = 2;
const MOST_BRIEF = 8;
/** Of a group's nodes, and of the roots with one cause. */
const MOST_NAMED = 4;

function rootsRemark({ roots, location }: Problem): string {
  const [only, another] = roots;
  if (another !== undefined) return ` (in ${roots.length} roots)`;
  return only === undefined || only === '.' || location?.file.startsWith(`${only}/`) ? '' : ` (in ${only})`;
}

/** A line for each of the first few, and a count of the rest. */
export function firstFew<T>(
  { isVerbose }: TextView,
  items: readonly T[],
  write: (named: readonly T[]) => string[],
): string[] {
  // A count would take the line of the last one.
  if (isVerbose || items.length <= MOST_NAMED + 1) return write(items);
  return [...write(items.slice(0, MOST_NAMED)), `… and ${items.length - MOST_NAMED} more; --verbose prints them all`];
}

function memberLines({ pen }: TextView, members: readonly FindingReport[]): string[] {
  const width = members.reduce((widest, { location }) => Math.max(widest, where(location).length), 0);
  return members.map(
    ({ node, location }) =>
      `${pen.paint('dim', printable(where(location).padEnd(width)))}  ${printable(writtenName(node))}`,
  );
}

function copyLines({ pen, isVerbose }: TextView, copies: readonly Place[]): string[] {
  const places = copies.map((place) => printable(where(place)));
  const [first, ...others] = places;
  if (first === undefined) return [];
  const brief = `Also at ${first}${others.length ? ` and ${others.length} more` : ''}`;
  const lines = isVerbose && others.length ? ['Also at', ...indent(places)] : [brief];
  return lines.map((line) => pen.paint('dim', line));
}

/** `isCause` is for one that explains a printed error, which its own severity would understate. */
export function inFull(view: TextView, problem: Problem, isCause = false): string[] {
  const { pen, textAt, isVerbose } = view;
  const { rule, severity, message, location, finding, members, copies } = problem;
  if (rule === 'missing-source') return [`${pen.paint('dim', 'note')}: ${pen.prose(message)}`];
  const fixPen = finding && !isVerbose ? shortening(pen, namesInEntry({ finding, message, members })) : pen;
  const places =
    members.length > 1
      ? firstFew(view, members, (named) => memberLines(view, named))
      : [...excerpt(pen, textAt, location), ...chainLines(pen, finding?.chain ?? [])];
  const fixes = finding?.fixes.flatMap((fix) => briefFix(fixPen, 'Fix:', fix)) ?? [];
  const label = pen.paint(COLOURS[severity], severity) + (finding ? ` ${rule}` : '');
  const obstacle = finding?.obstacle ? [pen.prose(`There is no patch, because ${finding.obstacle}.`)] : [];
  return [
    `${isCause ? `Cause (${rule})` : label}: ${pen.prose(message)}${printable(rootsRemark(problem))}`,
    ...indent([...places, ...copyLines(view, copies), ...fixes, ...obstacle]),
  ];
}

function subjectOf({ finding, members, message }: Problem): string {
  if (!finding) return message;
  const others = members.length > 1 ? ` and ${members.length - 1} more` : '';
  const [need, ...moreNeeds] = finding.needs ?? [];
  const wait = need === undefined ? '' : ` must wait for ${writtenName(need)}`;
  return writtenName(finding.node) + others + wait + (moreNeeds.length ? ` and ${moreNeeds.length} more` : '');
}

function groupLines(view: TextView, { rule, problems }: ProblemGroup): string[] {
  const inFullCount = view.isVerbose ? Infinity : rule === INPUT_RULE ? MOST_BRIEF : MOST_IN_FULL;
  const rest = problems.slice(inFullCount);
  const brief = (problem: Problem): string =>
    printable(`${where(problem.location)}  ${subjectOf(problem)}${rootsRemark(problem)}`.trim());
  return [
    '',
    ...problems.slice(0, inFullCount).flatMap((problem) => inFull(view, problem)),
    ...(rest.length ? [`${rest.length} more ${rule}:`] : []),
    ...indent(rest.slice(0, MOST_BRIEF).map(brief)),
    ...indent(rest.length > MOST_BRIEF ? ['… --verbose prints them all'] : []),
  ];
}

/** Why there is no verdict comes first, then what breaks. The rest is grouped by rule, and notes are folded behind a count. */
export function problemLines(view: TextView, summaries: readonly Summary[]): string[] {
  const problems = problemsOf(summaries);
  const folded = view.isVerbose ? [] : problems.filter((each) => isFolded(each, summaries));
  const shown = view.isVerbose ? problems : problems.filter((problem) => !isFolded(problem, summaries));
  const isUnsure = verdictOnAll(summaries).kind === 'cannot-tell';
  const gaps = shown.filter(({ isGap }) => isUnsure && isGap);
  const others = shown.filter(({ isGap }) => !isUnsure || !isGap);
  const linesOf = (part: readonly Problem[]): string[] => groupByRule(part).flatMap((group) => groupLines(view, group));
  return [
    ...(isUnsure && problems.some(({ isGap }) => isGap) ? [`${NONE_IN_SIGHT} This may hide one:`] : []),
    ...linesOf(gaps),
    ...linesOf(others),
    ...(folded.length ? ['', view.pen.paint('dim', `${foldedNotes(folded)}. --verbose prints them.`)] : []),
  ];
}

/** Names the roots that have no verdict, by cause. */
export function unsureSection(view: TextView, summaries: readonly Summary[]): string[] {
  const unsure = unsureRootsOf(summaries);
  if (!unsure) return [];
  const lines = unsure.causes.flatMap(({ cause, roots }) => [
    `${cause}:`,
    ...indent(firstFew(view, roots, (named) => named.map((root) => printable(root)))),
  ]);
  return section(view.pen, unsure.title, lines);
}
