// The instances that a plan has, by where they stand.
import { addToGroup, printKey, printModule, remembered, type InstanceKey } from '../../../parser/index.js';
import { isConfigured, type PlannedInstance } from '../run.js';

export interface Instances {
  /** Those of a resource that lie within a module instance, which is empty for the root. */
  readonly within: (moduleInstance: string, resource: string) => readonly PlannedInstance[];
  /** Those that the plan takes out of the same. */
  readonly removedFrom: (moduleInstance: string, resource: string) => readonly PlannedInstance[];
  /** For each instance of a call that is gone, the objects that go with it. */
  readonly removedWith: (call: string) => readonly (readonly PlannedInstance[])[];
  /** The keys of a call, such as `module.a[0].module.b`. An instance that holds no resource is not among them. */
  readonly keysOfCall: (call: string) => readonly InstanceKey[];
}

export const callPath = (moduleInstance: string, name: string, key?: InstanceKey): string =>
  `${moduleInstance && `${moduleInstance}.`}module.${name}${printKey(key)}`;

function indexRemovals(
  removed: readonly PlannedInstance[],
  keptKeys: ReadonlyMap<string, ReadonlySet<InstanceKey>>,
): Pick<Instances, 'removedFrom' | 'removedWith'> {
  const byResource = new Map<string, PlannedInstance[]>();
  const byCall = new Map<string, Map<InstanceKey, PlannedInstance[]>>();
  for (const instance of removed) {
    const { module } = instance.parsed;
    for (let depth = 0; depth <= module.length; depth++)
      addToGroup(byResource, `${printModule(module.slice(0, depth))} ${instance.resource}`, instance);
    const steps = instance.reason === 'delete_because_no_module' ? module : [];
    for (const [depth, { name, key }] of steps.entries()) {
      const call = callPath(printModule(steps.slice(0, depth)), name);
      if (key === undefined || keptKeys.get(call)?.has(key)) continue;
      addToGroup(
        remembered(byCall, call, () => new Map<InstanceKey, PlannedInstance[]>()),
        key,
        instance,
      );
    }
  }
  return {
    removedFrom: (moduleInstance, resource) => byResource.get(`${moduleInstance} ${resource}`) ?? [],
    removedWith: (call) => [...(byCall.get(call)?.values() ?? [])],
  };
}

export function indexInstances(all: readonly PlannedInstance[]): Instances {
  const groups = new Map<string, PlannedInstance[]>();
  const keys = new Map<string, Set<InstanceKey>>();
  for (const instance of all.filter((each) => isConfigured(each) && !each.deposed)) {
    const steps = instance.parsed.module;
    for (let depth = 0; depth <= steps.length; depth++) {
      const outer = printModule(steps.slice(0, depth));
      addToGroup(groups, `${outer} ${instance.resource}`, instance);
      const step = steps[depth];
      if (step?.key !== undefined) remembered(keys, callPath(outer, step.name), () => new Set()).add(step.key);
    }
  }
  const removed = all.filter((each) => !isConfigured(each) && !each.deposed);
  return {
    ...indexRemovals(removed, keys),
    within: (moduleInstance, resource) => groups.get(`${moduleInstance} ${resource}`) ?? [],
    keysOfCall: (call) => [...(keys.get(call) ?? [])],
  };
}
