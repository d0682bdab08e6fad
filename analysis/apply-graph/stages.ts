// The runs of a way out, with targets that leave no doubt about what each does.
import { reachable, type GraphNode } from '../../parser/index.js';
import type { ApplyGraph } from './build-apply-graph.js';
import { isDestroyer, type Action } from './build.js';
import { addressesOf, targetsFor, targetsForEachChange } from './extent.js';
import { deletes, isOwed, isTargeted, mayBeNamed, objectKey, type ApplyRun, type PlannedInstance } from './run.js';
import { targetedDestroy, targetedRun } from './targeting.js';

/** A targeted run, to be made before the rest. */
export interface StageChoice {
  readonly targets: readonly string[];
  readonly isDestroy: boolean;
}

export type Builder = (run: ApplyRun) => ApplyGraph;

/**
 * The actions that a targeted run is sure to do. What lies behind a hidden flag is not among them. Nor is what only an
 * unchanged target waits for, which Terraform applies and OpenTofu drops.
 */
function sureActions({ run, graph, actions }: ApplyGraph): Set<Action> {
  const isSupposed = ({ id }: GraphNode): boolean => actions.get(id)?.isSupposed ?? false;
  const targets = new Set(run.targets);
  const targeted = [...actions.values()].filter(({ instance }) => isTargeted(targets, instance.address));
  const starts = targeted
    .filter((action) => !action.isSupposed || !action.isCreateFirst)
    .flatMap(({ node }) => graph.byId.get(node.id) ?? []);
  const reached = [...reachable(starts, 'needs', ({ to }) => !isSupposed(to))];
  return new Set([...targeted, ...reached.flatMap(({ id }) => actions.get(id) ?? [])]);
}

/** Those of `owed` whose change the actions make in part or not at all. */
function unfinished(owed: readonly PlannedInstance[], actions: readonly Action[]): PlannedInstance[] {
  const keysOf = (some: readonly Action[]): Set<string> => new Set(some.map(({ instance }) => objectKey(instance)));
  const destroyed = keysOf(actions.filter(isDestroyer));
  const changed = keysOf(actions.filter((action) => !isDestroyer(action)));
  const isDone = (instance: PlannedInstance): boolean => {
    if (deletes(instance) && !destroyed.has(objectKey(instance))) return false;
    return instance.action === 'delete' || changed.has(objectKey(instance));
  };
  return owed.filter((instance) => !isDone(instance));
}

/** Adds targets until the run is sure to do all that it may do, and all that `owedBy` asks of it. */
function explicitRun(
  build: Builder,
  whole: ApplyRun,
  targets: readonly string[],
  owedBy: (built: ApplyGraph) => readonly PlannedInstance[],
): ApplyGraph {
  let built = build(targetedRun(whole, targets));
  for (;;) {
    const sure = sureActions(built);
    const unsure = [...built.actions.values()].filter((action) => !sure.has(action) && action.does !== 'check');
    const needed = [...unsure.map(({ instance }) => instance), ...unfinished(owedBy(built), [...sure])];
    const addresses = addressesOf(needed.filter(mayBeNamed));
    const named = new Set(built.run.targets);
    const unnamed = addresses.filter((address) => !isTargeted(named, address));
    if (!unnamed.length) return built;
    built = build(targetedRun(whole, [...named, ...unnamed]));
  }
}

/** The run that a choice makes of what is left to do. Undefined when it would not be sound. */
export function buildStage(build: Builder, whole: ApplyRun, choice: StageChoice): ApplyGraph | undefined {
  const targets = targetsFor(whole, choice.targets);
  if (!choice.isDestroy) return explicitRun(build, whole, targets, () => []);
  const run = targetedDestroy(whole, targets);
  return run && build(run);
}

/**
 * The run that does all that is left. The plan's own targets may not be enough for that, since what took a change in may
 * be gone by now. Undefined when there is nothing to name.
 */
export function buildLastRun(build: Builder, rest: ApplyRun): ApplyGraph | undefined {
  if (!rest.hasUnstatedLimits && !rest.targets.length) return build(rest);
  const targets = rest.hasUnstatedLimits ? targetsForEachChange(rest) : rest.targets;
  if (!targets.length) return undefined;
  if (rest.isDestroy) return build({ ...rest, targets, excludes: [] });
  // No later run would finish a repeat that this one only begins.
  return explicitRun(build, rest, targets, ({ actions }) => [
    ...rest.instances.filter(isOwed),
    ...[...actions.values()].map(({ instance }) => instance).filter(({ isSurplus }) => isSurplus),
  ]);
}
