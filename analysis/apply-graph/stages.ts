import {
  addToGroup,
  parseAddress,
  printModule,
  reachable,
  remembered,
  withoutInstanceKeys,
} from '../../parser/index.js';
import type { ApplyGraph } from './build-apply-graph.js';
import { isCreator, isDestroyer, type Action } from './build.js';
import { limitsAmong, targetsFor } from './extent.js';
import {
  deletes,
  flaggedAmong,
  isConfigured,
  isTargeted,
  objectKey,
  withFlag,
  type ApplyRun,
  type PlannedInstance,
} from './run.js';
import { isResource, resourcesBehind } from './wiring.js';

/** A targeted run, to be made before the rest. */
export interface StageChoice {
  readonly targets: readonly string[];
  readonly isDestroy: boolean;
}

/**
 * Terraform plans the targets and what they wait for in the configuration. The flag spreads only among those. The end of
 * a module waits for the objects that were removed from it too.
 */
function targetedRun(whole: ApplyRun, targets: readonly string[]): ApplyRun {
  const { wiring } = whole;
  const resources = targets.map(withoutInstanceKeys);
  const named = wiring.graph.nodes.filter((node) => isResource(node) && isTargeted(resources, node.id));
  const providers = whole.instances.flatMap(
    ({ address, storedProvider = '' }) => (isTargeted(targets, address) && wiring.graph.byId.get(storedProvider)) || [],
  );
  const planned = reachable([...named, ...providers], 'needs');
  const closed = [...planned].flatMap(({ id, kind, role }) =>
    kind === 'module' && role === 'close' ? [printModule(parseAddress(id).module)] : [],
  );
  const ids = new Set([...planned].map(({ id }) => id));
  const namedIds = new Set(named.map(({ id }) => id));
  const isPlanned = ({ address, resource }: PlannedInstance): boolean =>
    isTargeted(targets, address) || ((ids.has(resource) || isTargeted(closed, resource)) && !namedIds.has(resource));
  const flagged = flaggedAmong(wiring, planned);
  const instances = whole.instances
    .filter(isPlanned)
    .map((instance) => (wiring.configuration ? withFlag(instance, flagged.has(instance.resource)) : instance));
  const limited = [...new Set([...targets, ...limitsAmong(whole, instances)])];
  return { ...whole, instances, targets: limited, excludes: [], isDestroy: false };
}

/** A targeted destroy takes along all that depends on its targets. Undefined when the plan keeps any of that. */
function targetedDestroy(whole: ApplyRun, targets: readonly string[]): ApplyRun | undefined {
  const doomed = new Set(
    whole.instances.filter(({ address }) => isTargeted(targets, address)).map(({ resource }) => resource),
  );
  const existing = [...whole.instances, ...whole.leftOut].filter(
    ({ dependencies, deposed, parsed }) => (dependencies ?? deposed) && parsed.kind === 'resource',
  );
  const dependents = new Map<string, string[]>();
  for (const { resource, dependencies = [] } of existing)
    for (const dependency of dependencies) addToGroup(dependents, dependency, resource);
  for (const resource of doomed) {
    const declared = whole.wiring.graph.byId.get(resource);
    for (const dependent of dependents.get(resource) ?? []) doomed.add(dependent);
    for (const { from } of declared?.neededBy ?? []) doomed.add(from.id);
  }
  const destroyed = existing.filter(({ resource }) => doomed.has(resource));
  if (!destroyed.length || !destroyed.every(deletes)) return undefined;
  const instances = destroyed.map((instance): PlannedInstance => ({ ...instance, action: 'delete' }));
  return { ...whole, instances, targets, excludes: [], isDestroy: true };
}

/** The run that a choice makes of what is left to do. Undefined when it would not be sound. */
export function stageRun(whole: ApplyRun, { targets, isDestroy }: StageChoice): ApplyRun | undefined {
  const all = targetsFor(whole, targets);
  return isDestroy ? targetedDestroy(whole, all) : targetedRun(whole, all);
}

const LEFT_OVER = 'left-over';

/** What the next plan holds of an instance, once a stage has done some of its actions. */
function afterStage(
  instance: PlannedInstance,
  done: readonly Action[],
  dependencies: () => readonly string[],
): PlannedInstance[] {
  const isCreated = done.some(isCreator);
  const isGone = done.some((action) => isDestroyer(action) || action.does === 'forget');
  const unmoved = { ...instance, movedFrom: undefined };
  if (!isConfigured(instance)) return isGone ? [] : [unmoved];
  if (!isCreated)
    return [isGone ? { ...unmoved, action: 'create', reason: undefined, dependencies: undefined } : unmoved];
  const settled: PlannedInstance = { ...unmoved, action: 'no-op', reason: undefined, dependencies: dependencies() };
  return deletes(instance) && !isGone ? [settled, { ...settled, action: 'delete', deposed: LEFT_OVER }] : [settled];
}

/** What is left to do after a stage. */
export function remainderOf(whole: ApplyRun, stage: ApplyGraph): ApplyRun {
  const done = new Map<string, Action[]>();
  for (const action of stage.actions.values()) addToGroup(done, objectKey(action.instance), action);
  const known = new Map<string, readonly string[]>();
  const instances = whole.instances.flatMap((instance) => {
    const { resource } = instance;
    const dependencies = (): readonly string[] =>
      remembered(known, resource, () => resourcesBehind(whole.wiring.graph.byId.get(resource)));
    return afterStage(instance, done.get(objectKey(instance)) ?? [], dependencies);
  });
  // A deposed object is ordered by the dependencies of the current one.
  const current = new Map(
    instances.filter(({ deposed }) => !deposed).map(({ address, dependencies }) => [address, dependencies]),
  );
  return {
    ...whole,
    instances: instances.map((each) => (each.deposed ? { ...each, dependencies: current.get(each.address) } : each)),
  };
}
