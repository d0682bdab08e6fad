// Fixes for a `count` or `for_each` that is not known at plan time.
import type { Declared } from '../../../parser/index.js';
import type { Run } from '../../predict/index.js';
import type { Attempt } from '../proposal.js';
import { outcomeOf, Unfit, unfit } from '../unfit.js';
import { knownCount } from './known-count.js';
import { knownKeys } from './known-keys.js';
import { knownSwitch } from './known-switch.js';

/** Chooses the fix, and builds no edit yet. Throws `Unfit`, with the reason, where none is sound. */
export function knownInstances(run: Run, block: Declared): Attempt {
  const hasKeys = block.declaration.block.attributes.has('for_each');
  const refusals: Unfit[] = [];
  for (const refactor of [...(hasKeys ? [knownKeys] : []), knownSwitch, knownCount]) {
    const outcome = outcomeOf(() => refactor(run, block));
    if (outcome instanceof Unfit) refusals.push(outcome);
    else if (outcome) return outcome;
  }
  // The keys are always tried, so another's reason is nearer to the cause.
  const refusal = refusals[hasKeys ? 1 : 0] ?? refusals[0];
  return unfit(refusal?.message ?? 'it depends on the value itself, and not just on whether there is one');
}
