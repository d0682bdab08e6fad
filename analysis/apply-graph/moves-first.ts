// A targeted run must take in both ends of every pending move, with all that they wait for. That may be the whole loop.
import { isPartial } from './extent.js';
import type { ApplyRun } from './run.js';

/** A refresh-only run, and what is left after it. Undefined where no move is pending, or that would do more than the plan. */
export function withMovesFirst(whole: ApplyRun): { readonly moves: ApplyRun; readonly rest: ApplyRun } | undefined {
  if (isPartial(whole) || !whole.instances.some(({ movedFrom }) => movedFrom)) return undefined;
  return {
    moves: { ...whole, instances: [], isDestroy: false, isRefreshOnly: true },
    rest: { ...whole, instances: whole.instances.map((instance) => ({ ...instance, movedFrom: undefined })) },
  };
}
