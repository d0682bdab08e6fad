// A move as a step of a simulation.
import { InputError } from '../../parser/index.js';
import type { Analysis, RefusedMove } from '../diagnosis/index.js';
import { applyEdits, differingPaths } from '../editing/index.js';
import { isSafePath } from '../project/index.js';
import type { MoveRequest } from '../refactors/index.js';
import type { Consequences, SimulatedStep } from '../sharing/index.js';
import { readdressing } from '../view/index.js';
import { chosenMove } from './move.js';

const LOST =
  'This move came with a link, and could not be worked out again here. Its edits are shown, but not its proof or its costs.';
const LOST_SCRIPT =
  'The script that carries the state is lost too. Do not apply these edits: discard them, and make the move again.';

/** Throws an `InputError` as `chosenMove` does, and for a move that would write outside the workspace. */
export function moveStep(analysis: Analysis, request: MoveRequest): SimulatedStep | RefusedMove {
  const result = chosenMove(analysis, request);
  if ('refusal' in result) return result;
  const { title, inModule, edits, costs, migration, safety } = result.fix;
  // A draft or a link with such a path would not open again.
  const unsafe = edits.find(({ file }) => !isSafePath(file));
  if (unsafe) throw new InputError(`\`${unsafe.file}\` is no path inside the workspace. Choose another folder.`);
  const newIdOf = readdressing(result.moves);
  const objects = analysis.graph.byKind.get('resource')?.filter(({ id }) => newIdOf(id) !== undefined).length ?? 0;
  const moved = { addresses: result.moves, objects, intoRoot: 'intoRoot' in request ? request.intoRoot : undefined };
  return { title, edits, cuts: [], move: request, consequences: { costs, migration, safety, inModule, moved } };
}

/** What is said of a move whose costs are not known. */
export function lostConsequences(request: MoveRequest): Consequences {
  return 'intoRoot' in request
    ? { costs: [LOST, LOST_SCRIPT], safety: 'moves-state' }
    : { costs: [LOST], safety: 'unverified' };
}

/** The step with its costs and script, if its request still leads to the same text. */
export function recalledMove(analysis: Analysis, step: SimulatedStep, request: MoveRequest): SimulatedStep | undefined {
  try {
    const again = moveStep(analysis, request);
    if ('refusal' in again) return undefined;
    const { files } = analysis;
    const differing = differingPaths(applyEdits(files, step.edits), applyEdits(files, again.edits));
    return differing.length ? undefined : { ...step, ...again };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
