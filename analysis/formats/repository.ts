import { remembered, type Severity } from '../../parser/index.js';
import {
  ALL_ROOTS,
  statusLine,
  verdictOf,
  type CycleReport,
  type EdgeEnds,
  type Summary,
  type Verdict,
} from '../diagnosis/index.js';
import { counted } from '../editing/index.js';
import { INPUT_RULE, problemsOf, type Problem } from './problems.js';
import { countsOfAll, withChangeCounts } from './review.js';

export interface ProblemGroup {
  readonly rule: string;
  readonly severity: Severity;
  readonly problems: readonly Problem[];
}

export function groupByRule(problems: readonly Problem[]): ProblemGroup[] {
  const groups = new Map<string, ProblemGroup & { problems: Problem[] }>();
  for (const problem of problems) {
    const { rule, severity } = problem;
    remembered(groups, `${severity} ${rule}`, () => ({ rule, severity, problems: [] })).problems.push(problem);
  }
  return [...groups.values()];
}

/** The cycles of all roots. A loop of states is left to its finding, and one that several roots have is listed once. */
export function cyclesOfAll(summaries: readonly Summary[]): { readonly root: string; readonly cycle: CycleReport }[] {
  const all = summaries.flatMap(({ root, cycles }) =>
    cycles.flatMap((cycle) => (cycle.isBetweenStates ? [] : [{ root, cycle }])),
  );
  const distinct = new Map<string, (typeof all)[number]>();
  for (const each of all) {
    const { id, steps, isBetweenRoots } = each.cycle;
    remembered(distinct, isBetweenRoots ? id : JSON.stringify([id, steps.map(({ location }) => location)]), () => each);
  }
  return [...distinct.values()].sort((a, b) => Number(b.cycle.certain) - Number(a.cycle.certain));
}

export function verdictOnAll(summaries: readonly Summary[]): Verdict {
  const betweenStates = summaries.flatMap(({ cycles }) => cycles.filter((cycle) => cycle.isBetweenStates));
  const cycles = [...cyclesOfAll(summaries).map(({ cycle }) => cycle), ...betweenStates];
  const diagnostics = summaries.flatMap((summary) => summary.diagnostics);
  const oldCycles = summaries.reduce((sum, { verdict }) => sum + (verdict.oldCycles ?? 0), 0);
  return { ...verdictOf({ cycles, diagnostics }), oldCycles: oldCycles || undefined };
}

/** What joins a status to the revision that it is compared with. */
export function sinceWords({ kind, oldCycles }: Verdict): string {
  if (kind === 'no-cycles' && oldCycles) return ' since ';
  return kind === 'no-cycles' || kind === 'cannot-tell' ? ', compared with ' : ', new since ';
}

function statusOfAll(summaries: readonly Summary[]): string {
  const roots = summaries.filter(({ root }) => root !== ALL_ROOTS);
  const all = counted(roots.length, 'root');
  const unsure = roots.filter(({ verdict }) => verdict.kind === 'cannot-tell').length;
  const whole = verdictOnAll(summaries);
  if (whole.kind !== 'cannot-tell')
    return `${statusLine(whole)} in ${all}${unsure ? ` (cannot tell for ${unsure})` : ''}`;
  // Beside a foretold plan, it would seem to be about that.
  const what = summaries[0]?.since ? ' whether there is a cycle' : '';
  return unsure ? `Cannot tell for ${unsure} of ${all}${what}` : `Cannot tell the order of ${all}`;
}

/** The first line of a report on several roots. */
export function headlineOfAll(summaries: readonly Summary[]): string {
  const problems = problemsOf(summaries);
  const counts = (['error', 'warning'] as const).flatMap((severity) => {
    const { length } = problems.filter((problem) => problem.severity === severity);
    return length ? [counted(length, severity)] : [];
  });
  const since = summaries[0]?.since ? sinceWords(verdictOnAll(summaries)) + summaries[0].since.revision : '';
  const status = [statusOfAll(summaries), ...counts].join(', ') + since;
  return withChangeCounts(status, countsOfAll(summaries), verdictOnAll(summaries).kind === 'cycles');
}

/** The notes behind a count: `3 notes: 2 redundant-depends-on, 1 provider-version`. */
export function foldedNotes(notes: readonly Problem[]): string {
  const parts = groupByRule(notes).map(({ rule, problems }) => `${problems.length} ${rule}`);
  return `${counted(notes.length, 'note')}: ${parts.join(', ')}`;
}

/** A note on one root's input says what its diagnosis lacks, and a gap why the verdict is lowered. Neither is folded. */
export function isFolded({ severity, rule, finding, isGap }: Problem, summaries: readonly Summary[]): boolean {
  return severity === 'note' && !isGap && (finding !== undefined || (rule === INPUT_RULE && summaries.length > 1));
}

const inRoot = (root: string): string => (root === '.' || root === ALL_ROOTS ? '' : ` in \`${root}\``);

export function lateReadLines({ since, root }: Summary): string[] {
  return (since?.movedToApply ?? []).map((id) => `\`${id}\` is now read during apply${inRoot(root)}`);
}

/** One line for each edge that a branch adds or removes. */
export function edgeLines({ since, root }: Summary): string[] {
  const edge =
    (verb: string) =>
    ({ from, to }: EdgeEnds): string =>
      `\`${from}\` ${verb} \`${to}\`${inRoot(root)}`;
  return since
    ? [...since.addedEdges.map(edge('now waits for')), ...since.removedEdges.map(edge('no longer waits for'))]
    : [];
}
