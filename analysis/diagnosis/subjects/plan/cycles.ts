// A cycle is certain only if it holds for all that the plan leaves open.
import {
  buildApplyGraph,
  hidesFlags,
  inShuffledOrders,
  withHiddenFlagsSet,
  type ApplyGraph,
  type ApplyRun,
} from '../../../apply-graph/index.js';
import { confirmedBy, findApplyCycles, type Cycle } from '../../../cycles/index.js';

function doubtedBy({ graph }: ApplyGraph, cycles: readonly Cycle[]): Cycle[] {
  const confirmed = confirmedBy(findApplyCycles(graph), cycles);
  return confirmed.map((cycle, i) => ({ ...cycle, certain: cycle.certain && cycles[i]?.certain === true }));
}

/** The graph to show, with its cycles. They may rest on Terraform's random choices, or on a flag that the JSON hides. */
export function cyclesOfRun(run: ApplyRun): { readonly shown: ApplyGraph; readonly cycles: Cycle[] } {
  const applied = buildApplyGraph(run);
  let cycles = findApplyCycles(applied.graph);
  if (cycles.length && hidesFlags(run)) cycles = doubtedBy(buildApplyGraph(withHiddenFlagsSet(run)), cycles);
  if (!applied.mayVary) return { shown: applied, cycles };

  const backwards = buildApplyGraph(run, 'backwards');
  if (!cycles.length) {
    const possible = findApplyCycles(backwards.graph).map((cycle) => ({ ...cycle, certain: false }));
    return { shown: possible.length ? backwards : applied, cycles: possible };
  }
  for (const other of [backwards, ...inShuffledOrders(applied)]) cycles = doubtedBy(other, cycles);
  return { shown: applied, cycles };
}
