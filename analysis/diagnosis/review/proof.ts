import { buildWith, createModuleLoader } from '../../../parser/index.js';
import { ambiguousMoves, examine, placedMoves } from '../../cycles/index.js';
import { applyEdits } from '../../editing/index.js';
import { editsOf, toFix, Unfit, type Fix, type Proposal } from '../../refactors/index.js';
import { foretell, type MissingMove, type Revision } from '../../review/index.js';
import type { Evaluated } from '../analysis.js';
import { isWritable } from '../subjects/configuration/fixes.js';

/** Writes the blocks into a copy, and foretells the plan again. */
export function proveMoves(
  evaluated: Evaluated,
  old: Revision,
  current: Revision,
  moves: readonly MissingMove[],
  proposal: Proposal,
): Fix | Unfit {
  const { configuration, examined } = evaluated;
  const { given } = examined.run;
  const edits = editsOf(examined, proposal);
  if (!edits.length || !isWritable(evaluated, edits)) return new Unfit('the code is generated or downloaded');
  const loader = createModuleLoader(applyEdits(configuration.files, edits), configuration.modules);
  const after = examine(buildWith(loader, configuration.root.module?.folder ?? '.', given.variables), given);
  if (after.cycles.length > examined.cycles.length)
    return new Unfit('the new block would form a loop with other `moved` blocks');
  if (ambiguousMoves(placedMoves(after.run.configuration)).size > ambiguousMoves(placedMoves(configuration)).size)
    return new Unfit('another `moved` block has the same start or end, and Terraform would refuse the two');
  const { changes } = foretell(old, { ...current, run: after.run });
  const kept = new Set(
    changes.flatMap(({ address, action, movedFrom }) => (movedFrom && action !== 'destroy' ? address : [])),
  );
  const left = moves.filter(({ to }) => !kept.has(to));
  return left.length === moves.length
    ? new Unfit('a `moved` block would not keep the object')
    : toFix(proposal, edits, !left.length);
}
