// The instances that a plan has, by where they stand.
import { addToGroup, printKey, printModule, remembered, type InstanceKey } from '../../../parser/index.js';
import { isConfigured, type PlannedInstance } from '../run.js';

export interface Instances {
  /** Those of a resource that lie within a module instance, which is empty for the root. */
  readonly within: (moduleInstance: string, resource: string) => readonly PlannedInstance[];
  /** The keys of a call, such as `module.a[0].module.b`. An instance that holds no resource is not among them. */
  readonly keysOfCall: (call: string) => readonly InstanceKey[];
}

export const callPath = (moduleInstance: string, name: string, key?: InstanceKey): string =>
  `${moduleInstance && `${moduleInstance}.`}module.${name}${printKey(key)}`;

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
  return {
    within: (moduleInstance, resource) => groups.get(`${moduleInstance} ${resource}`) ?? [],
    keysOfCall: (call) => [...(keys.get(call) ?? [])],
  };
}
