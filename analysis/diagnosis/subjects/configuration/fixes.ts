import { isBorrowedPath } from '../../../../parser/index.js';
import { declaredAs } from '../../../compare/index.js';
import { disjointLoops, type Cycle } from '../../../cycles/index.js';
import type { TextEdit } from '../../../editing/index.js';
import { findingsOf, RULES, type Finding, type RuleContext } from '../../../findings/index.js';
import { createRun } from '../../../predict/index.js';
import {
  fixesFor,
  fixesTogether,
  outcomeOf,
  toFix,
  tryOut,
  Unfit,
  type Fix,
  type Proposal,
} from '../../../refactors/index.js';
import type { Analysis, Evaluated } from '../../analysis.js';

const FEWEST_CYCLES_IN_BULK = 5;
const FEWEST_NODES_IN_BULK = 40;

/** Neither what Terragrunt generates nor a downloaded module is the user's to edit. */
export function isWritable({ origins }: Evaluated, edits: readonly TextEdit[]): boolean {
  return !edits.some(({ file }) => origins.has(file) || isBorrowedPath(file));
}

/** Undefined for a cycle that the source does not have as it stands, such as one that a what-if has changed. */
function cycleInSource({ graph, options }: Analysis, { examined }: Evaluated, cycle: Cycle): Cycle | undefined {
  if (graph === examined.configuration.graph) return cycle;
  const { members } = cycle;
  if (options.cuts?.some(({ from, to }) => members.includes(from) && members.includes(to))) return undefined;
  return examined.cycles.find((other) => other.members.join() === members.join());
}

export function fixesInSource(analysis: Analysis, evaluated: Evaluated, cycle: Cycle): Fix[] {
  const inSource = cycleInSource(analysis, evaluated, cycle);
  return inSource ? fixesFor(evaluated.examined, inSource).filter(({ edits }) => isWritable(evaluated, edits)) : [];
}

/** Fixes for many cycles at once, where there are enough of them for that to pay. `edits` makes them all. */
export function bulkFixes(
  { subject: { evaluated }, graph }: Analysis,
  cycles: readonly Cycle[],
): ReturnType<typeof fixesTogether> | undefined {
  if (graph !== evaluated?.configuration.graph) return undefined;
  const [first] = cycles;
  const isBigKnot = first && first.nodes.size >= FEWEST_NODES_IN_BULK;
  const parts = isBigKnot ? disjointLoops(first) : cycles.filter(({ nodes }) => nodes.size < FEWEST_NODES_IN_BULK);
  if (parts.length < (isBigKnot ? 2 : FEWEST_CYCLES_IN_BULK)) return undefined;
  const bulk = fixesTogether(evaluated.examined, parts);
  return isWritable(evaluated, bulk.edits) ? bulk : { fixes: [], edits: [] };
}

function findingsOfRule(rule: string, context: RuleContext): Finding[] {
  return findingsOf(
    context,
    RULES.filter(({ name }) => name === rule),
  );
}

/** Those that are still found. A group also stands for the other calls of its members' modules. */
function remainingOf(members: readonly Finding[], after: RuleContext): Finding[] {
  const [first] = members;
  if (!first) return [];
  const ids = new Set(members.map(({ id }) => id));
  const isMember = ({ id, group }: Finding): boolean => ids.has(id) || (!!group && group.id === first.group?.id);
  const addresses = members.map(({ node }) => declaredAs(after.configuration, node)?.declaration.address ?? '');
  return findingsOfRule(first.rule, { ...after, focus: new Set(addresses) }).filter(isMember);
}

/** The fix of a finding or of a group, after diagnosing the edited source. `Unfit` when that shows it to be unsound. */
export function proveFindingFix(evaluated: Evaluated, members: readonly Finding[], proposal: Proposal): Fix | Unfit {
  const trial = outcomeOf(() => tryOut(evaluated.examined, proposal));
  if (trial instanceof Unfit) return trial;
  if (!isWritable(evaluated, trial.edits)) return new Unfit('the code is generated or downloaded');
  const { configuration, run, knotted } = trial.after;
  const steady = createRun(configuration, { start: 'steady', replace: [] }, run.given);
  const isWhatIf = evaluated.chosen !== evaluated.firstApply && evaluated.chosen !== evaluated.steady;
  const scenario = members[0]?.scenario ?? (isWhatIf ? evaluated.chosen.scenario : undefined);
  const chosen = scenario ? createRun(configuration, scenario, run.given) : run;
  const after: RuleContext = { ...evaluated, configuration, firstApply: run, chosen, steady, onCycles: knotted };
  const remaining = remainingOf(members, after);
  if (remaining.some(({ attempts }) => !attempts?.length))
    return new Unfit('the edit that fits would mend only a part, and none would mend the rest');
  return toFix(trial.proposal, trial.edits, !remaining.length);
}
