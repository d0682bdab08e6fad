import type { RefusedMove } from '../diagnosis/index.js';
import type { Fix, MoveRequest } from '../refactors/index.js';
import { fixAll, fixesLeft, type FixControls } from './fix-all.js';
import { chosenFix } from './fix-one.js';
import { moveStep } from './move-step.js';
import type { Offer } from './simulation.js';
import { stepOf, type Snapshot } from './snapshot.js';

export interface OfferOfAll extends Offer {
  /** The fixes that were not taken, for their safety. */
  readonly left: readonly Pick<Fix, 'title' | 'safety'>[];
}

/** It has no step where the proof fails. Throws an `InputError` beside an error in the source. */
export function offerFix({ shown: { analysis }, revision }: Snapshot, id: string): Offer {
  const fix = chosenFix(analysis, id);
  return { revision, root: analysis.root, steps: fix ? [stepOf(fix)] : [] };
}

/** Throws an `InputError` beside an error in the source, and for a request that names nothing. */
export function offerMove({ shown: { analysis }, revision }: Snapshot, request: MoveRequest): Offer | RefusedMove {
  const step = moveStep(analysis, request);
  return 'refusal' in step ? step : { revision, root: analysis.root, steps: [step] };
}

export async function offerAll(
  { shown: { analysis }, revision }: Snapshot,
  controls: FixControls,
): Promise<OfferOfAll> {
  const fixing = await fixAll(analysis, controls);
  const left = controls.unsafe ? [] : fixesLeft(fixing).map(({ title, safety }) => ({ title, safety }));
  return { revision, root: analysis.root, steps: fixing.steps.map(stepOf), left };
}
