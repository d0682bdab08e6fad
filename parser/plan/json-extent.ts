// How much of the stack a plan's JSON covers. Only Terraform states that, from 1.8 on.
import { parseAddress, printModule, withoutInstanceKeys } from '../address/index.js';
import { jsonFields } from '../source/index.js';
import { modulesIn, type JsonBlock } from './json-configuration.js';
import type { PlannedChange, StoredObject } from './model.js';

export const isManaged = ({ address }: { readonly address: string }): boolean =>
  parseAddress(address).kind === 'resource';

/** A complete plan has an entry for every object, be it unchanged. */
export function lacksObjects(changes: readonly PlannedChange[], objects: readonly StoredObject[]): boolean {
  const planned = new Set(changes.map(({ address }) => address));
  return objects.some((object) => !planned.has(object.address) && isManaged(object));
}

/** A resource without an entry at its own address is repeated, switched off or left out. */
export function mayLackInstances(changes: readonly PlannedChange[], root: unknown): boolean {
  const planned = new Set(changes.map(({ address }) => address));
  return modulesIn(root).some(({ prefix, resources = [] }) =>
    resources.filter(isManaged).some(({ address }) => !planned.has(prefix + address)),
  );
}

/** The JSON shows a `count` or `for_each` only where that is a constant. */
function surelyHasInstances({ count_expression, for_each_expression }: JsonBlock): boolean {
  const repetition = count_expression ?? for_each_expression;
  if (!repetition) return true;
  const value = jsonFields(repetition).constant_value;
  return Number(value) > 0 || (typeof value === 'object' && Object.keys(jsonFields(value)).length > 0);
}

/** The calls that a change shows to have an instance. What is removed may be from a call that has none now. */
function callsIn(changes: readonly PlannedChange[]): string[] {
  const kept = changes.filter(({ action }) => action !== 'delete' && action !== 'forget');
  return kept.flatMap(({ address }) => {
    const { module } = parseAddress(withoutInstanceKeys(address));
    return module.map((_, i) => printModule(module.slice(0, i + 1)));
  });
}

/** The first resource that has an instance, as far as the JSON shows, and no entry. */
export function omittedResource(changes: readonly PlannedChange[], root: unknown): string | undefined {
  const planned = new Set(changes.map(({ address }) => withoutInstanceKeys(address)));
  const existing = new Set(['', ...callsIn(changes)]);
  for (const { path, prefix, resources = [], module_calls = {} } of modulesIn(root)) {
    if (!existing.has(path)) continue;
    const expected = resources.filter(isManaged).filter(surelyHasInstances);
    const omitted = expected.find(({ address }) => !planned.has(prefix + address));
    if (omitted) return prefix + omitted.address;
    for (const [name, call] of Object.entries(module_calls))
      if (surelyHasInstances(call)) existing.add(`${prefix}module.${name}`);
  }
  return undefined;
}
