import { parseAddress } from '../address/index.js';
import { JSON_MODULE } from './json-links.js';
import type { PlannedChange, StoredObject } from './model.js';

const isManaged = (address: string): boolean => parseAddress(address).kind === 'resource';

/**
 * For the JSON of a plan that does not state whether it is complete. A complete one has an entry for every object, be
 * it unchanged. The instances of a `count` or `for_each` are not listed anywhere else, so a new one may be missing.
 */
export function mayLeaveOut(
  changes: readonly PlannedChange[],
  objects: readonly StoredObject[],
  root: unknown,
): boolean {
  const planned = new Set(changes.map(({ address }) => address));
  const isMissing = (address: string): boolean => !planned.has(address) && isManaged(address);
  if (objects.some(({ address }) => isMissing(address))) return true;

  // A repeated resource counts as missing, since its instances have keys.
  const modules = [{ prefix: '', body: root }];
  for (const { prefix, body } of modules) {
    const { resources = [], module_calls = {} } = JSON_MODULE.parse(body ?? {});
    if (resources.some(({ address }) => isMissing(prefix + address))) return true;
    for (const [name, call] of Object.entries(module_calls))
      modules.push({ prefix: `${prefix}module.${name}.`, body: call.module });
  }
  return false;
}
