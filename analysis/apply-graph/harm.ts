// What it costs to do part of a plan before the rest.
import type { ApplyGraph } from './build-apply-graph.js';
import { isCreator, isDestroyer } from './build.js';
import { deletes, isReplaced, objectKey, type ApplyRun } from './run.js';
import { resourcesBehind } from './wiring.js';

export interface Harm {
  /** Destroyed, and created again only by a later run. */
  readonly absent: readonly string[];
  /** Destroyed before their replacement exists, although the plan creates that first. */
  readonly interrupted: readonly string[];
  /** Destroyed before what uses them is changed, although `create_before_destroy` keeps them until then. */
  readonly early: readonly string[];
  /** Destroyed while something that depends on them, and that the plan destroys first, still exists. */
  readonly stillUsed: readonly string[];
}

/** The harm of running `stage` first, where `whole` is all that is left to do. */
export function harmOf(whole: ApplyRun, stage: ApplyGraph): Harm {
  const actions = [...stage.actions.values()];
  const created = new Set(actions.filter(isCreator).map(({ instance }) => objectKey(instance)));
  const destroyers = actions.filter(isDestroyer);
  const destroyed = new Set(destroyers.map(({ instance }) => objectKey(instance)));
  const destroyedFirst = new Set(
    destroyers.flatMap(({ does, instance }) => (does === 'destroy' ? [objectKey(instance)] : [])),
  );

  const gone = new Set(destroyers.map(({ instance }) => instance.resource));
  const neededByOld = new Set<string>();
  const neededByUnchanged = new Set<string>();
  for (const instance of whole.instances) {
    const { action, resource, dependencies = [] } = instance;
    const key = objectKey(instance);
    const lost = dependencies.filter((dependency) => gone.has(dependency));
    if (!lost.length) continue;
    if ((action === 'update' || action === 'create-delete') && !created.has(key))
      for (const dependency of lost) neededByUnchanged.add(dependency);
    if (!deletes(instance) || destroyed.has(key)) continue;
    // The state of a replaced object has the dependencies of the new one too.
    const ofNew = isReplaced(instance) ? resourcesBehind(whole.wiring.graph.byId.get(resource)) : [];
    for (const dependency of lost) if (!ofNew.includes(dependency)) neededByOld.add(dependency);
  }

  const harm: Record<keyof Harm, string[]> = { absent: [], interrupted: [], early: [], stillUsed: [] };
  for (const instance of whole.instances.filter((each) => destroyed.has(objectKey(each)))) {
    const { action, address, resource, deposed, isFlaggedInState } = instance;
    const key = objectKey(instance);
    const isCreateFirst = action === 'create-delete' || (action === 'delete' && (isFlaggedInState || !!deposed));
    if (isReplaced(instance) && !created.has(key)) harm.absent.push(address);
    else if (action === 'create-delete' && destroyedFirst.has(key)) harm.interrupted.push(address);
    else if (isCreateFirst && neededByUnchanged.has(resource)) harm.early.push(address);
    else if (neededByOld.has(resource)) harm.stillUsed.push(address);
  }
  return harm;
}

/** One number to compare ways by. Each kind of harm outweighs any amount of the next. */
export function weightOf({ absent, interrupted, early, stillUsed }: Harm): number {
  return (absent.length + interrupted.length) * 1e8 + early.length * 1e4 + stillUsed.length;
}
