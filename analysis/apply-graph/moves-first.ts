// A targeted run must take in both ends of every pending move, with all that they wait for. That may be the whole loop.
import { targetsFor } from './extent.js';
import type { ApplyRun } from './run.js';
import { targetedRun } from './targeting.js';

/** A refresh-only run that records the moves, and what is left after it. Undefined where there is none, or it may fail. */
export function withMovesFirst(whole: ApplyRun): { readonly moves: ApplyRun; readonly rest: ApplyRun } | undefined {
  const targets = targetsFor(whole, []);
  if (!targets.length) return undefined;
  // Such a run fails at a value that reads an instance which is not in the state yet.
  const { instances: refreshed } = targetedRun(whole, targets);
  if (refreshed.some(({ action, isImported }) => action === 'create' || isImported)) return undefined;
  return {
    moves: { ...whole, instances: [], targets, excludes: [], isDestroy: false, isRefreshOnly: true },
    rest: { ...whole, instances: whole.instances.map((instance) => ({ ...instance, movedFrom: undefined })) },
  };
}
