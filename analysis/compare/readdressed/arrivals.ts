// Follows Terraform's `moved` blocks, to see where they take what a state holds.
import { type Configuration, type Declared, type MoveStep } from '../../../parser/index.js';
import {
  ambiguousMoves,
  createMover,
  formerAddresses,
  isWhole,
  pathOf,
  placedMoves,
  type PlacedMove,
} from '../../cycles/index.js';
import { repetitionArgument } from '../../editing/index.js';
import type { Difference } from '../difference.js';
import { isDeclared } from '../reach.js';
import { isManaged, type Matching } from './matching.js';

/** No written key is this, so it stands for each. */
const EACH_KEY = '\0';

function stepsTo({ scope, declaration: { address, block } }: Declared): MoveStep[] {
  const own = { name: address, key: repetitionArgument(block) && EACH_KEY };
  const { caller } = scope;
  return caller ? [...stepsTo({ scope: caller.scope, declaration: caller.call }), own] : [own];
}

const keysOf = (steps: readonly MoveStep[]): string => JSON.stringify(steps.flatMap(({ key }) => key ?? []));

/** Terraform refuses two moves from one address or to one, and a move from what is still declared. */
function clashesIn(configuration: Configuration): PlacedMove[] {
  const moves = placedMoves(configuration);
  const ambiguous = ambiguousMoves(moves);
  return moves.filter(
    (move) => ambiguous.has(move) || (isWhole(move.from) && isDeclared(configuration, pathOf(move.from.steps))),
  );
}

export function* strandedObjects({ before, after, newId, formerId }: Matching): Iterable<Difference> {
  const [old, current] = [before.configuration, after.configuration];
  const [movedBefore, movedAfter] = [createMover(old), createMover(current)];
  const isAt = (start: readonly MoveStep[], was: readonly MoveStep[]): boolean => {
    const end = movedAfter(start);
    return pathOf(end) === newId(pathOf(was)) && keysOf(end) === keysOf(was);
  };
  for (const node of old.graph.nodes) {
    const declared = isManaged(node) ? old.declared[node.index] : undefined;
    const steps = declared && stepsTo(declared);
    if (steps && !isAt(steps, movedBefore(steps))) yield { kind: 'stranded', id: node.id, other: node.id };
  }
  // A state may not have applied the earlier blocks yet.
  for (const { steps: start, move } of formerAddresses(old)) {
    const end = movedBefore(start);
    if (!isAt(start, end)) yield { kind: 'stranded', id: pathOf(end), other: pathOf(start), span: move.from.site };
  }
  const [known, clashes] = [clashesIn(old), clashesIn(current)];
  const clash = clashes.length > known.length ? clashes.at(-1) : undefined;
  if (clash) yield { kind: 'clashing-moves', id: formerId(pathOf(clash.to.steps)) || pathOf(clash.from.steps) };
}
