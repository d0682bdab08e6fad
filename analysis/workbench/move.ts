import { moveIn, splitsIn, type Analysis, type MoveResult } from '../diagnosis/index.js';
import type { MoveRequest, Splits } from '../refactors/index.js';
import { checkFixable } from './fix-one.js';

/** Throws an `InputError` beside an error in the source, and for a request that names nothing. */
export function chosenMove(analysis: Analysis, request: MoveRequest): MoveResult {
  checkFixable(analysis);
  return moveIn(analysis, request);
}

/** Throws an `InputError` beside an error in the source. */
export function offeredSplits(analysis: Analysis): Splits {
  checkFixable(analysis);
  return splitsIn(analysis);
}
