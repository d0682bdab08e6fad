import { isBorrowedPath, remembered } from '../../parser/index.js';
import { disjointLoops, findRootCycles, isBetweenStates, type Cycle } from '../cycles/index.js';
import type { TextEdit } from '../editing/index.js';
import { findingsOf, RULES, stateCycles, type Finding, type RuleContext } from '../findings/index.js';
import {
  fixesFor,
  fixesTogether,
  manualFix,
  outcomeOf,
  toFix,
  tryOut,
  Unfit,
  type Fix,
  type Proposal,
} from '../refactors/index.js';
import type { RootGraph } from '../roots/index.js';
import { createRun } from '../predict/index.js';
import type { Analysis, ConfigurationSubject } from './analysis.js';
import type { Cut } from './options.js';

const FEWEST_CYCLES_IN_BULK = 5;
const FEWEST_NODES_IN_BULK = 40;

const cycleFixes = new WeakMap<Cycle, Fix[]>();
const findingFixes = new WeakMap<Proposal, Fix | undefined>();
const allFindings = new WeakMap<Analysis, Finding[]>();

/** Neither what Terragrunt generates nor a downloaded module is the user's to edit. */
function isWritable({ origins }: ConfigurationSubject, edits: readonly TextEdit[]): boolean {
  return !edits.some(({ file }) => origins.has(file) || isBorrowedPath(file));
}

/** What to do by hand, which needs no trial. */
export function adviceFor({ subject }: Analysis, cycle: Cycle): Fix {
  return manualFix(subject.kind === 'configuration' ? subject.configuration : undefined, cycle);
}

/** Undefined for a cycle that a what-if has changed. */
function cycleInSource({ examined }: ConfigurationSubject, cuts: readonly Cut[], cycle: Cycle): Cycle | undefined {
  if (!cuts.length) return cycle;
  if (cuts.some(({ from, to }) => cycle.members.includes(from) && cycle.members.includes(to))) return undefined;
  return examined.cycles.find(({ members }) => members.join() === cycle.members.join());
}

/** A what-if is not source. A cycle that it leaves as it was keeps its fixes, and one that it changes gets advice. */
export function fixesOfCycle(analysis: Analysis, cycle: Cycle): Fix[] {
  const { subject, options } = analysis;
  return remembered(cycleFixes, cycle, () => {
    if (subject.kind === 'plan' && cycle.loop.length && !options.cuts?.length) return subject.fixesFor(cycle);
    if (subject.kind !== 'configuration') return [adviceFor(analysis, cycle)];
    const inSource = cycleInSource(subject, options.cuts ?? [], cycle);
    const fixes = inSource
      ? fixesFor(subject.examined, inSource).filter(({ edits }) => isWritable(subject, edits))
      : [];
    return fixes.length ? fixes : [adviceFor(analysis, cycle)];
  });
}

/** Fixes for many cycles at once, where there are enough of them for that to pay. `edits` makes them all. */
export function bulkFixes(
  { subject, options }: Analysis,
  cycles: readonly Cycle[],
): ReturnType<typeof fixesTogether> | undefined {
  if (subject.kind !== 'configuration' || options.cuts?.length) return undefined;
  const [first] = cycles;
  const isBigKnot = first && first.nodes.size >= FEWEST_NODES_IN_BULK;
  const parts = isBigKnot ? disjointLoops(first) : cycles.filter(({ nodes }) => nodes.size < FEWEST_NODES_IN_BULK);
  if (parts.length < (isBigKnot ? 2 : FEWEST_CYCLES_IN_BULK)) return undefined;
  const bulk = fixesTogether(subject.examined, parts);
  return isWritable(subject, bulk.edits) ? bulk : { fixes: [], edits: [] };
}

function findingsBetween({ files, options }: Analysis, between: RootGraph): Finding[] {
  const isFirstApply = options.scenario !== 'steady' && !options.replace?.length && !options.change?.length;
  return stateCycles(files, between, findRootCycles(between.graph).filter(isBetweenStates), isFirstApply);
}

/** Seen from one root, a loop of states is a warning: that root's own plan may well succeed. */
function stateCyclesThroughRoot(analysis: Analysis): Finding[] {
  const { root, roots, options } = analysis;
  if (roots.length < 2 || options.roots) return [];
  return findingsBetween(analysis, analysis.between())
    .filter(({ chain }) => chain?.some(({ node }) => node === root))
    .map((finding) => ({ ...finding, severity: 'warning' }));
}

export function findingsIn(analysis: Analysis): Finding[] {
  const { subject } = analysis;
  return remembered(allFindings, analysis, () => {
    switch (subject.kind) {
      case 'configuration':
        return [...stateCyclesThroughRoot(analysis), ...findingsOf(subject)];
      case 'roots':
        return findingsBetween(analysis, subject.between);
      default:
        return [];
    }
  });
}

const findingsOfRule = (rule: string, context: RuleContext): Finding[] =>
  findingsOf(
    context,
    RULES.filter(({ name }) => name === rule),
  );

/** A finding's fix, after diagnosing the edited source. Undefined when that shows the edit to be unsound. */
export function tryFindingFix({ subject }: Analysis, finding: Finding, proposal: Proposal): Fix | undefined {
  return remembered(findingFixes, proposal, () => {
    if (subject.kind !== 'configuration') return undefined;
    const trial = outcomeOf(() => tryOut(subject.examined, proposal));
    if (trial instanceof Unfit || !isWritable(subject, trial.edits)) return undefined;
    const { configuration, run, cycles } = trial.after;
    const steady = createRun(configuration, { start: 'steady', replace: [] }, run.given);
    const after: RuleContext = {
      configuration,
      firstApply: run,
      chosen: run,
      steady,
      onCycles: new Set(cycles.flatMap(({ nodes }) => [...nodes])),
      isFragment: subject.isFragment,
      hasUnseenFiles: subject.hasUnseenFiles,
    };
    const failures = (context: RuleContext): number =>
      findingsOfRule('unknown-count', { ...context, chosen: context.firstApply }).length;
    if (failures(after) > failures(subject)) return undefined;
    const remains = findingsOfRule(finding.rule, after).some(
      ({ node, message }) => node === finding.node && message === finding.message,
    );
    return toFix(trial.proposal, trial.edits, !remains);
  });
}

export function findFix(analysis: Analysis, id: string): Fix | undefined {
  for (const finding of findingsIn(analysis)) {
    const proposal = finding.proposals.find((each) => toFix(each, [], undefined).id === id);
    if (proposal) return tryFindingFix(analysis, finding, proposal);
  }
  for (const cycle of analysis.cycles) {
    const fix = fixesOfCycle(analysis, cycle).find((each) => each.id === id);
    if (fix) return fix;
  }
  return undefined;
}

/** The fixes with a title, among the findings and the first cycles. */
export function fixesTitled(analysis: Analysis, title: string): Fix[] {
  const ofFindings = findingsIn(analysis).flatMap((finding) =>
    finding.proposals.flatMap(
      (proposal) => (title.startsWith(proposal.title) && tryFindingFix(analysis, finding, proposal)) || [],
    ),
  );
  return ofFindings.length
    ? ofFindings
    : analysis.cycles
        .slice(0, 10)
        .flatMap((cycle) => fixesOfCycle(analysis, cycle).filter((fix) => fix.title.startsWith(title)));
}
