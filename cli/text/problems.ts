import {
  foldedNotes,
  groupByRule,
  INPUT_RULE,
  isFolded,
  namesInFinding,
  NONE_IN_SIGHT,
  problemsOf,
  verdictOnAll,
  where,
  writtenName,
  type Problem,
  type ProblemGroup,
  type Summary,
} from '../../analysis/index.js';
import { briefFix } from './fixes.js';
import { printable } from '../terminal.js';
import { chainLines, excerpt, indent, shortening, type TextView } from './layout.js';

const COLOURS = { error: 'red', warning: 'yellow', note: 'dim' } as const;
/** Of one rule's findings, this many are printed in full, and then this many as a line each. */
export const MOST_IN_FULL = 2;
const MOST_BRIEF = 8;

function rootsRemark({ roots, location }: Problem): string {
  const [only, another] = roots;
  if (another !== undefined) return ` (in ${roots.length} roots)`;
  return only === undefined || only === '.' || location?.file.startsWith(`${only}/`) ? '' : ` (in ${only})`;
}

function inFull({ pen, textAt, isVerbose }: TextView, problem: Problem): string[] {
  const { rule, severity, message, location, finding } = problem;
  const fixPen = finding && !isVerbose ? shortening(pen, namesInFinding(finding)) : pen;
  if (rule === 'missing-source') return [`${pen.paint('dim', 'note')}: ${pen.prose(message)}`];
  return [
    `${pen.paint(COLOURS[severity], severity)}${finding ? ` ${rule}` : ''}: ${pen.prose(message)}${printable(rootsRemark(problem))}`,
    ...indent(excerpt(pen, textAt, location)),
    ...indent(
      finding
        ? [...chainLines(pen, finding.chain), ...finding.fixes.flatMap((fix) => briefFix(fixPen, 'Fix:', fix))]
        : [],
    ),
  ];
}

function groupLines(view: TextView, { rule, problems }: ProblemGroup): string[] {
  const inFullCount = view.isVerbose ? Infinity : rule === INPUT_RULE ? MOST_BRIEF : MOST_IN_FULL;
  const rest = problems.slice(inFullCount);
  const brief = (problem: Problem): string =>
    printable(
      `${where(problem.location)}  ${problem.finding ? writtenName(problem.finding.node) : problem.message}${rootsRemark(problem)}`.trim(),
    );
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
    ...(isUnsure ? [`${NONE_IN_SIGHT} This may hide one:`] : []),
    ...linesOf(gaps),
    ...linesOf(others),
    ...(folded.length ? ['', view.pen.paint('dim', `${foldedNotes(folded)}. --verbose prints them.`)] : []),
  ];
}
