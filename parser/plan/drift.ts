// What the refresh found to be changed outside Terraform.
import { distinctOrNone, jsonFields } from '../source/index.js';
import type { PlannedChange } from './model.js';

export interface Drift {
  readonly address: string;
  readonly deposed: string | undefined;
  readonly before: unknown;
  readonly after: unknown;
}

/** Providers freely turn null into an empty value when they refresh. */
const withoutEmpty = (value: unknown): string => JSON.stringify(value ?? null).replace(/^(\[\]|\{\}|"")$/, 'null');

function withOwnDrift(change: PlannedChange, { before, after }: Drift): PlannedChange {
  if (!after) return change.action === 'create' ? { ...change, isVanished: true } : change;
  const [stored, found] = [jsonFields(before), jsonFields(after)];
  const changing = [...(change.forcedBy ?? []), ...(change.differs ?? [])];
  const drifted = changing.filter((name) => withoutEmpty(stored[name]) !== withoutEmpty(found[name]));
  return { ...change, drifted: distinctOrNone(drifted) };
}

/** Keeps only the drift that a change undoes. */
export function withDrift(changes: readonly PlannedChange[], drift: readonly Drift[]): PlannedChange[] {
  const byAddress = new Map(drift.filter(({ deposed }) => !deposed).map((each) => [each.address, each]));
  return changes.map((change) => {
    const own = change.deposed ? undefined : byAddress.get(change.address);
    return own ? withOwnDrift(change, own) : change;
  });
}
