// A cycle is certain only if it holds for all that the plan leaves open.
import {
  buildApplyGraph,
  inShuffledOrders,
  resourcesHidingFlags,
  withHiddenFlagsSet,
  type ApplyGraph,
  type ApplyRun,
} from '../../../apply-graph/index.js';
import { confirmedBy, findApplyCycles, type Cycle } from '../../../cycles/index.js';

const MOST_FLAGS_TRIED = 5;

function doubtedBy({ graph }: ApplyGraph, cycles: readonly Cycle[]): Cycle[] {
  const confirmed = confirmedBy(findApplyCycles(graph), cycles);
  return confirmed.map((cycle, i) => ({ ...cycle, certain: cycle.certain && cycles[i]?.certain === true }));
}

/** Tries every choice of the flags that are hidden in a cycle. One that hides too many is only possible. */
function doubtedByHiddenFlags(applied: ApplyGraph, found: readonly Cycle[]): Cycle[] {
  const hidden = found.map(({ loop, members }) => {
    const onLoop = resourcesHidingFlags(
      applied,
      loop.map(({ from }) => from.id),
    );
    return onLoop.length ? resourcesHidingFlags(applied, members) : [];
  });
  const isFew = (resources: readonly string[] = []): boolean => resources.length <= MOST_FLAGS_TRIED;
  const tried = hidden.filter((resources) => isFew(resources));
  const choices = 2 ** Math.max(0, ...tried.map(({ length }) => length));
  let cycles = found.map((cycle, i) => (isFew(hidden[i]) ? cycle : { ...cycle, certain: false }));
  for (let choice = 1; choice < choices && cycles.some(({ certain }) => certain); choice++) {
    const flagged = tried.flatMap((resources) => resources.filter((_, bit) => choice & (1 << bit)));
    cycles = doubtedBy(buildApplyGraph(withHiddenFlagsSet(applied.run, new Set(flagged))), cycles);
  }
  return cycles;
}

/** The graph to show, with its cycles. They may rest on Terraform's random choices, or on a flag that the JSON hides. */
export function cyclesOfRun(run: ApplyRun): { readonly shown: ApplyGraph; readonly cycles: Cycle[] } {
  const applied = buildApplyGraph(run);
  let cycles = doubtedByHiddenFlags(applied, findApplyCycles(applied.graph));
  if (!applied.mayVary) return { shown: applied, cycles };

  const backwards = buildApplyGraph(run, 'backwards');
  if (!cycles.length) {
    const possible = findApplyCycles(backwards.graph).map((cycle) => ({ ...cycle, certain: false }));
    return { shown: possible.length ? backwards : applied, cycles: possible };
  }
  for (const other of [backwards, ...inShuffledOrders(applied)]) cycles = doubtedBy(other, cycles);
  return { shown: applied, cycles };
}
