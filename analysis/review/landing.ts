// Where `moved` blocks, and the moves that Terraform implies, take the objects of the old revision.
import {
  EVERY_INSTANCE,
  groupBy,
  headerSpan,
  type Configuration,
  type MoveStep,
  type Span,
} from '../../parser/index.js';
import { placedMoves } from '../cycles/index.js';
import { repetitionArgument } from '../editing/index.js';
import { identityOf, isListedKey } from './addresses.js';
import { pathOf } from '../cycles/index.js';
import type { Instance, Step } from './model.js';

/** A `moved` block whose ends start at the root. */
export interface Relabelling {
  readonly from: readonly MoveStep[];
  readonly to: readonly MoveStep[];
  /** How many steps at the start of both are the calls that lead to the block. */
  readonly depth: number;
  readonly span: Span | undefined;
}

/** An object of the old revision, at the address where the plan finds it. */
export interface Landed {
  readonly old: Instance;
  readonly steps: readonly Step[];
  /** The last block that moved it. */
  readonly by: Relabelling | undefined;
  /** Blocks that move some of the instances which it stands for. */
  readonly mayBeMovedBy: readonly Relabelling[];
}

export function relabellingsOf(configuration: Configuration): Relabelling[] {
  return placedMoves(configuration).map(({ from, to, scope, block }) => ({
    from: from.steps,
    to: to.steps,
    depth: scope.path ? scope.path.split('.').length / 2 : 0,
    span: headerSpan(block),
  }));
}

const takes = ({ from }: Relabelling, steps: readonly Step[]): boolean =>
  from.every(({ key }, i) => key === EVERY_INSTANCE || key === steps[i]?.key);

function moved({ from, to, depth }: Relabelling, steps: readonly Step[]): Step[] {
  const ownKey = steps[from.length - 1]?.key;
  const target = to.slice(depth).map(({ name, key }): Step => ({ name, key: key === EVERY_INSTANCE ? ownKey : key }));
  return [...steps.slice(0, depth), ...target, ...steps.slice(from.length)];
}

/** One resource may have thousands of moves, one for each instance, so the last key is part of the name. */
const nameOf = (steps: readonly { name: string; key: unknown }[], key: unknown): string =>
  `${pathOf(steps)} ${String(key)}`;

/** Those that are written deeper, and then the narrower ones, go first. */
function nextMove(
  byName: ReadonlyMap<string, Relabelling[]>,
  steps: readonly Step[],
  used: Set<Relabelling>,
): Relabelling | undefined {
  for (let length = steps.length; length > 0; length--) {
    const start = steps.slice(0, length);
    const named = [start.at(-1)?.key, EVERY_INSTANCE].flatMap((key) => byName.get(nameOf(start, key)) ?? []);
    const move = named.find((each) => !used.has(each) && takes(each, steps));
    if (move) return move;
  }
  return undefined;
}

/** Terraform itself moves between no key and 0, where `count` is added or dropped and no block names the resource. */
function withImpliedMove({ graph, declared }: Configuration, steps: readonly Step[]): readonly Step[] {
  const declaration = declared[graph.byId.get(pathOf(steps))?.index ?? -1]?.declaration;
  const last = steps.at(-1);
  if (declaration?.kind !== 'resource' || !last) return steps;
  const repetition = repetitionArgument(declaration.block)?.name;
  if (last.key === undefined && repetition === 'count') return steps.with(-1, { ...last, key: 0 });
  return last.key === 0 && !repetition ? steps.with(-1, { ...last, key: undefined }) : steps;
}

export function land(olds: readonly Instance[], configuration: Configuration, moves: readonly Relabelling[]): Landed[] {
  const byName = groupBy(moves, ({ from }) => nameOf(from, from.at(-1)?.key));
  const byPath = groupBy(moves, ({ from }) => pathOf(from));
  const named = new Set(moves.flatMap(({ from, to }) => [pathOf(from), pathOf(to)]));
  const landed = olds.map((old): Landed => {
    const used = new Set<Relabelling>();
    let steps = named.has(pathOf(old.steps)) ? old.steps : withImpliedMove(configuration, old.steps);
    for (let move = nextMove(byName, steps, used); move; move = nextMove(byName, steps, used)) {
      used.add(move);
      steps = moved(move, steps);
    }
    const open = steps.findIndex(({ key }) => !isListedKey(key));
    const near =
      open < 0 ? [] : steps.flatMap((_, i) => (i < open ? [] : (byPath.get(pathOf(steps.slice(0, i + 1))) ?? [])));
    return { old, steps, by: [...used].at(-1), mayBeMovedBy: near.filter((move) => !used.has(move)) };
  });
  // Terraform does not move an object onto another.
  const taken = new Set(landed.filter(({ by }) => !by).map(({ steps }) => identityOf(steps)));
  return landed.map((each) => {
    const isBlocked = each.by && taken.has(identityOf(each.steps));
    taken.add(identityOf(each.steps));
    return isBlocked ? { ...each, steps: each.old.steps, by: undefined } : each;
  });
}
