import type { MoveRequest, RefusedMove } from '../../analysis/index.js';
import { openMoveDialog, simulate } from '../workspace/index.js';
import { askAtLength } from './client.js';
import { workOut } from './working.js';

const BUSY = 'Something else is still being worked out. Try again in a moment.';

const refused = (refusal: string): RefusedMove => ({ refusal, location: undefined, alsoMove: [] });

/** Resolves to why nothing is moved, unless the move is now simulated or is no longer wanted. */
export async function simulateMove(
  request: MoveRequest,
  isWanted: () => boolean = () => true,
): Promise<RefusedMove | undefined> {
  const outcome = await workOut('The move', () => askAtLength(async (api) => api.offerMove(request)));
  if (!isWanted()) return undefined;
  if (!outcome) return refused(BUSY);
  if ('failure' in outcome) return refused(outcome.failure.text);
  if ('refusal' in outcome.answer) return outcome.answer;
  simulate(outcome.answer);
  return undefined;
}

/** For a move that needs no question, as after a drag. The dialog opens only to explain a refusal. */
export async function moveAtOnce(request: Exclude<MoveRequest, { to: string }>): Promise<void> {
  const refusal = await simulateMove(request);
  if (refusal) openMoveDialog({ ids: request.addresses, tried: { request, refused: refusal } });
}
