// What it costs to do part of a plan before the rest.
import type { ApplyGraph } from './build-apply-graph.js';
import { isCreator, isDestroyer } from './build.js';
import { deletes, isOwed, isReplaced, objectKey, type ApplyRun, type PlannedInstance } from './run.js';
import { resourcesBehind } from './wiring.js';

/** The gravest first. Downtime that the plan did not have comes before doing more than the plan. */
const WEIGHTS = {
  /** Destroyed, and created again only by a later run, although the plan creates the replacement first. */
  withdrawn: 1e13,
  /** Destroyed before their replacement exists, although the plan creates that first. */
  interrupted: 1e13,
  /** Replaced once more, since they never settle. */
  replacedAgain: 1e10,
  /** They have a deposed object that the plan leaves, and that a target may take in. */
  unplanned: 1e10,
  /** Destroyed, and created again only by a later run. */
  absent: 1e8,
  /** Destroyed before what uses them is changed, although `create_before_destroy` keeps them until then. */
  early: 1e5,
  /** Destroyed while something that depends on them, and that the plan destroys first, still exists. */
  stillUsed: 1e2,
  /** As `early`, if they had the flag, which the plan does not say. */
  perhapsEarly: 1,
  /** Updated once more, since they never settle. */
  updatedAgain: 1,
} as const;

export type HarmKind = keyof typeof WEIGHTS;

export interface Harm {
  readonly kind: HarmKind;
  readonly address: string;
}

/** The harm of destroying in `stage` what the rest of `whole` was to come before. */
function disorderOf(whole: ApplyRun, stage: ApplyGraph): Harm[] {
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
  for (const instance of whole.instances.filter(isOwed)) {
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

  const kindOf = (instance: PlannedInstance): HarmKind | undefined => {
    const { action, resource, deposed, isFlaggedInState, isFlagHidden } = instance;
    const key = objectKey(instance);
    const isCreateFirst = action === 'create-delete' || (action === 'delete' && (isFlaggedInState || !!deposed));
    if (isReplaced(instance) && !created.has(key)) return isCreateFirst ? 'withdrawn' : 'absent';
    if (action === 'create-delete' && destroyedFirst.has(key)) return 'interrupted';
    if (isCreateFirst && neededByUnchanged.has(resource)) return 'early';
    if (neededByOld.has(resource)) return 'stillUsed';
    return isFlagHidden && neededByUnchanged.has(resource) ? 'perhapsEarly' : undefined;
  };
  return whole.instances.flatMap((instance) => {
    const kind = destroyed.has(objectKey(instance)) ? kindOf(instance) : undefined;
    return kind ? [{ kind, address: instance.address }] : [];
  });
}

function kindOfSurplus({ deposed, action }: PlannedInstance): HarmKind {
  if (deposed) return 'unplanned';
  return action === 'update' ? 'updatedAgain' : 'replacedAgain';
}

/** What a run does beyond the plan. */
function surplusOf({ actions }: ApplyGraph): Harm[] {
  const touched = new Set([...actions.values()].map(({ instance }) => instance));
  return [...touched]
    .filter(({ isSurplus, action }) => isSurplus && action !== 'read')
    .map((instance) => ({ kind: kindOfSurplus(instance), address: instance.address }));
}

/** The harm of running `stage` next, where `whole` is all that is left to do. */
export function harmsOf(whole: ApplyRun, stage: ApplyGraph): Harm[] {
  return [...disorderOf(whole, stage), ...surplusOf(stage)];
}

/** One number to compare ways by. */
export function weightOf(harms: readonly Harm[]): number {
  return harms.reduce((sum, { kind }) => sum + WEIGHTS[kind], 0);
}

export function gravestFirst(harms: readonly Harm[]): Harm[] {
  return harms.toSorted((a, b) => WEIGHTS[b.kind] - WEIGHTS[a.kind]);
}
