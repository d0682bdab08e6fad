import { distinct, knotsOfSeveral } from '../../parser/index.js';
import { buildApplyGraph, type ApplyGraph } from './build-apply-graph.js';
import type { ApplyRun } from './run.js';

export const hidesFlags = ({ instances }: ApplyRun): boolean => instances.some(({ isFlagHidden }) => isFlagHidden);

/** The resources of the removed objects among these vertices. */
export function resourcesHidingFlags({ actions }: ApplyGraph, ids: readonly string[]): string[] {
  const instances = ids.flatMap((id) => actions.get(id)?.instance ?? []);
  return distinct(instances.filter(({ isFlagHidden }) => isFlagHidden).map(({ resource }) => resource));
}

/** The run as it would be if the removed objects of these resources had the flag. */
export function withHiddenFlagsSet(run: ApplyRun, resources: ReadonlySet<string>): ApplyRun {
  const instances = run.instances.map((each) =>
    each.isFlagHidden && resources.has(each.resource) ? { ...each, isFlaggedInState: true } : each,
  );
  return { ...run, instances };
}

function suspectsIn({ graph, actions }: ApplyGraph): string[] {
  return knotsOfSeveral(graph)
    .flat()
    .flatMap(({ id }) => actions.get(id) ?? [])
    .filter(({ isSupposed, isCreateFirst }) => isSupposed && isCreateFirst)
    .map(({ instance }) => instance.address)
    .sort();
}

/** The removed objects that may be on a cycle if they were `create_before_destroy`. */
export function suspectsOfHiddenCycle(run: ApplyRun): string[] {
  if (!hidesFlags(run)) return [];
  const tried = buildApplyGraph({ ...run, triesHiddenFlags: true });
  const suspects = suspectsIn(tried);
  return suspects.length || !tried.mayVary ? suspects : suspectsIn(buildApplyGraph(tried.run, 'backwards'));
}
