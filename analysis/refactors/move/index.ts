import { Immovable } from '../../editing/index.js';
import { toFix } from '../fix.js';
import type { Original } from '../other-roots.js';
import { Unfit } from '../unfit.js';
import { tryOut } from '../trial.js';
import { acrossModules } from './across-modules.js';
import { intoRoot } from './into-root.js';
import { rename } from './rename.js';
import type { MoveOutcome, MoveProposal, MoveRequest } from './request.js';
import { departuresOf, selectedIn } from './selected.js';
import { staleTests } from './test-files.js';

export type { MoveRequest } from './request.js';
export type { AddressMove } from '../../editing/index.js';

/** Throws `Immovable`, or an `InputError` for a request that names nothing. */
function proposeMove(before: Original, request: MoveRequest): MoveProposal {
  const { configuration } = before;
  if ('intoRoot' in request) return intoRoot(before, selectedIn(configuration, request.addresses), request.intoRoot);
  const departures = departuresOf(configuration, request);
  const [first] = departures;
  return first && first.to.path === first.scope.path ? rename(before, first) : acrossModules(before, departures);
}

/** The move, proved, or why there is none. */
export function tryMove(before: Original, request: MoveRequest): MoveOutcome {
  try {
    const proposal = proposeMove(before, request);
    const costs = [...proposal.costs, ...staleTests(before, proposal.addressMoves)];
    const trial = tryOut(before, { ...proposal, costs });
    return { fix: toFix(trial.proposal, trial.edits, true), moves: proposal.addressMoves };
  } catch (error) {
    if (error instanceof Immovable) return { reason: error.message, span: error.span, alsoMove: error.alsoMove };
    if (error instanceof Unfit) return { reason: error.message, span: error.span, alsoMove: [] };
    throw error;
  }
}
