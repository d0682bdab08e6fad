import { createModuleLoader } from '../../parser/index.js';
import { findCycles, type Cycle } from '../cycles/index.js';
import { findingsOf, RULES, stateCycles, type Finding, type RuleContext } from '../findings/index.js';
import { fixesFor, manualFix, toFix, tryOut, type Fix, type Proposal } from '../refactors/index.js';
import { graphOfRoots } from '../roots/index.js';
import { createRun } from '../timing/index.js';
import type { Analysis } from './analyse.js';

function remembered<K extends object, T>(cache: WeakMap<K, T>, key: K, compute: () => T): T {
  if (!cache.has(key)) cache.set(key, compute());
  return cache.get(key) as T;
}

const cycleFixes = new WeakMap<Cycle, Fix[]>();
const findingFixes = new WeakMap<Proposal, Fix | undefined>();
const allFindings = new WeakMap<Analysis, Finding[]>();

/** A what-if is not source, so nothing can be edited on top of it. */
export function fixesOfCycle({ terraform, options }: Analysis, cycle: Cycle): Fix[] {
  return remembered(cycleFixes, cycle, () =>
    terraform && !options.cuts?.length ? fixesFor(terraform.examined, cycle) : [manualFix(terraform?.examined, cycle)],
  );
}

function findingsBetweenRoots({ files, rootGraph, roots, modules, options, input }: Analysis): Finding[] {
  if (!rootGraph && (input !== 'configuration' || roots.length < 2)) return [];
  const between = rootGraph ?? graphOfRoots(files, createModuleLoader(files, modules), roots);
  return stateCycles(
    files,
    between,
    findCycles(between.graph),
    options.scenario !== 'steady' && !options.replace?.length,
  );
}

export function findingsIn(analysis: Analysis): Finding[] {
  const { terraform, root, rootGraph } = analysis;
  // Seen from one root, a loop of states is a warning: that root's own plan may well succeed.
  const between = (): Finding[] =>
    findingsBetweenRoots(analysis).flatMap((finding) =>
      rootGraph
        ? [finding]
        : finding.chain?.some(({ node }) => node === root)
          ? [{ ...finding, severity: 'warning' as const }]
          : [],
    );
  return remembered(allFindings, analysis, () => [...between(), ...(terraform ? findingsOf(terraform) : [])]);
}

const findingsOfRule = (rule: string, context: RuleContext): Finding[] =>
  findingsOf(
    context,
    RULES.filter(({ name }) => name === rule),
  );

/** A finding's fix, after diagnosing the edited source. Undefined when that shows the edit to be unsound. */
export function tryFindingFix({ terraform }: Analysis, finding: Finding, proposal: Proposal): Fix | undefined {
  return remembered(findingFixes, proposal, () => {
    const trial = terraform && tryOut(terraform.examined, proposal);
    if (!trial) return undefined;
    const { configuration, run, cycles } = trial.after;
    const steady = createRun(configuration, { start: 'steady', replace: [] });
    const after: RuleContext = {
      configuration,
      firstApply: run,
      chosen: run,
      steady,
      onCycles: new Set(cycles.flatMap(({ nodes }) => [...nodes])),
      isFragment: terraform.isFragment,
    };
    const failures = (context: RuleContext): number =>
      findingsOfRule('unknown-count', { ...context, chosen: context.firstApply }).length;
    if (failures(after) > failures(terraform)) return undefined;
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
  const namesIt = ({ members }: Cycle): number =>
    Number(members.some((member) => id.includes(member.split('.').slice(-2).join('.'))));
  for (const cycle of analysis.cycles.toSorted((a, b) => namesIt(b) - namesIt(a))) {
    const fix = fixesOfCycle(analysis, cycle).find((each) => each.id === id);
    if (fix) return fix;
  }
  return undefined;
}

/** The fixes with a title, among the findings and the first cycles. */
export function fixesTitled(analysis: Analysis, title: string): Fix[] {
  const ofFindings = findingsIn(analysis).flatMap((finding) =>
    finding.proposals.flatMap(
      (proposal) => (proposal.title === title && tryFindingFix(analysis, finding, proposal)) || [],
    ),
  );
  return ofFindings.length
    ? ofFindings
    : analysis.cycles
        .slice(0, 10)
        .flatMap((cycle) => fixesOfCycle(analysis, cycle).filter((fix) => fix.title === title));
}
