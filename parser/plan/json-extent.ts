import { parseAddress } from '../address/index.js';
import { modulesIn } from './json-links.js';
import type { PlannedChange, StoredObject } from './model.js';

const isManaged = (address: string): boolean => parseAddress(address).kind === 'resource';

/**
 * How much of the stack a plan's JSON covers. OpenTofu does not state that. A complete plan has an entry for every object,
 * be it unchanged. The instances of a `count` or `for_each` are not listed anywhere else, so a new one may be missing.
 */
export function extentOf(
  isStatedComplete: boolean | undefined,
  changes: readonly PlannedChange[],
  objects: readonly StoredObject[],
  root: unknown,
): 'whole' | 'partial' | 'unsure' {
  if (isStatedComplete !== undefined) return isStatedComplete ? 'whole' : 'partial';
  const planned = new Set(changes.map(({ address }) => address));
  const isMissing = (address: string): boolean => !planned.has(address) && isManaged(address);
  if (objects.some(({ address }) => isMissing(address))) return 'partial';

  // What is missing may be repeated, and so have keys, or be switched off by an `enabled` that the JSON does not show.
  const declared = modulesIn(root).flatMap(({ prefix, resources = [] }) =>
    resources.map(({ address }) => prefix + address),
  );
  return declared.some(isMissing) ? 'unsure' : 'whole';
}
