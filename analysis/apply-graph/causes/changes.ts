// Which of a resource's changed instances a reference means.
import { addToGroup, parseAddress, printAddress, printKey, remembered, type GraphNode } from '../../../parser/index.js';
import { isConfigured, isPending, type PlannedInstance } from '../run.js';
import type { Use } from '../wiring.js';
import { passesOn, type Effect } from './effects.js';

/** The changes that are planned for configured instances. */
export interface Changes {
  readonly byResource: ReadonlyMap<string, readonly PlannedInstance[]>;
  readonly byAddress: ReadonlyMap<string, PlannedInstance>;
  /** The answers of `firstPassingOn`, which each instance of a reader asks for again. */
  readonly searches: Map<string, PlannedInstance | undefined>;
}

export function changesAmong(instances: readonly PlannedInstance[]): Changes {
  const byResource = new Map<string, PlannedInstance[]>();
  const byAddress = new Map<string, PlannedInstance>();
  for (const instance of instances) {
    if (!isPending(instance) || !isConfigured(instance)) continue;
    addToGroup(byResource, instance.resource, instance);
    byAddress.set(instance.address, instance);
  }
  return { byResource, byAddress, searches: new Map() };
}

function isNamedBy({ parsed }: PlannedInstance, { key }: Use): boolean {
  return key === undefined || String(parsed.key) === String(key);
}

/** The first of the resource's instances that passes the effect on to the use. */
export function firstPassingOn(
  { byResource, searches }: Changes,
  resource: GraphNode,
  effect: Effect,
  use: Use,
): PlannedInstance | undefined {
  const question = `${resource.id} ${effect} ${use.attribute ?? ''} ${printKey(use.key)}`;
  return remembered(searches, question, () =>
    byResource.get(resource.id)?.find((instance) => isNamedBy(instance, use) && passesOn(instance, effect, use)),
  );
}

/** The instances that a reader most likely means: in its own instance of each call, with its own key or with none. */
export function nearestInstances(
  { byAddress }: Changes,
  reader: PlannedInstance,
  resource: GraphNode,
  use: Use,
): PlannedInstance[] {
  const target = parseAddress(resource.id);
  const module = target.module.map((step, i) => {
    const own = reader.parsed.module[i];
    return own?.name === step.name ? own : step;
  });
  const keys = [use.key ?? reader.parsed.key, undefined];
  return keys.flatMap((key) => byAddress.get(printAddress({ ...target, module, key })) ?? []);
}
