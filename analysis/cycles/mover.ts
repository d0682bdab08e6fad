// Where `moved` blocks take an object of a state.
import { addToGroup, EVERY_INSTANCE, type Configuration, type Move, type MoveStep } from '../../parser/index.js';
import { pathOf, placedMoves, waitsAmong, type PlacedMove } from './move-order.js';

/** Where a move takes what is at `steps`. Undefined if it is not about that. */
export function carriedBy({ from, to }: Move, steps: readonly MoveStep[]): MoveStep[] | undefined {
  const fits = ({ name, key }: MoveStep, i: number): boolean =>
    name === steps[i]?.name && (key === EVERY_INSTANCE || key === steps[i].key);
  if (!from.steps.every(fits)) return undefined;
  const { length } = from.steps;
  const last = to.steps.length - 1;
  const carried = to.steps.map((step, i): MoveStep =>
    step.key === EVERY_INSTANCE ? { ...step, key: steps[i === last ? length - 1 : i]?.key } : step,
  );
  return [...carried, ...steps.slice(length)];
}

/** In the order that Terraform applies them, without those on a loop. */
function inOrder(moves: readonly PlacedMove[]): PlacedMove[] {
  const followers = new Map<PlacedMove, PlacedMove[]>();
  const waits = new Map<PlacedMove, number>();
  for (const { later, earlier } of waitsAmong(moves)) {
    addToGroup(followers, earlier, later);
    waits.set(later, (waits.get(later) ?? 0) + 1);
  }
  const ordered = moves.filter((move) => !waits.has(move));
  for (const move of ordered) {
    for (const later of followers.get(move) ?? []) {
      waits.set(later, (waits.get(later) ?? 0) - 1);
      if (!waits.get(later)) ordered.push(later);
    }
  }
  return ordered;
}

/** Gives the address that an object has once each `moved` block has had its turn. */
export function createMover(configuration: Configuration): (steps: readonly MoveStep[]) => readonly MoveStep[] {
  const byStart = new Map<string, { move: PlacedMove; turn: number }[]>();
  inOrder(placedMoves(configuration)).forEach((move, turn) =>
    addToGroup(byStart, pathOf(move.from.steps), { move, turn }),
  );
  return (start) => {
    let [steps, done] = [start, -1];
    for (;;) {
      const about = steps.flatMap((_, i) => byStart.get(pathOf(steps.slice(0, i + 1))) ?? []);
      const due = about.filter(({ move, turn }) => turn > done && carriedBy(move, steps));
      const [next] = due.sort((a, b) => a.turn - b.turn);
      if (!next) return steps;
      [steps, done] = [carriedBy(next.move, steps) ?? steps, next.turn];
    }
  };
}

/** An address that a state may still have, and the move that starts to bring it up to date. */
export interface FormerAddress {
  readonly steps: readonly MoveStep[];
  readonly move: PlacedMove;
}

/** The start of each move, and each address that earlier moves take to one of those. */
export function formerAddresses(configuration: Configuration): FormerAddress[] {
  const all: FormerAddress[] = [];
  const byPrefix = new Map<string, FormerAddress[]>();
  for (const move of inOrder(placedMoves(configuration)).reverse()) {
    const backwards = { ...move, from: move.to, to: move.from };
    const later = byPrefix.get(pathOf(move.to.steps)) ?? [];
    const own = move.from.steps.map((step) => (step.key === EVERY_INSTANCE ? { ...step, key: undefined } : step));
    const found = [own, ...later.map(({ steps }) => carriedBy(backwards, steps))];
    for (const steps of found.filter((each) => each !== undefined)) {
      const former = { steps, move };
      all.push(former);
      // A plain start adds nothing to what the moves before it say themselves.
      const depth = steps.at(-1)?.key === undefined ? steps.length - 1 : steps.length;
      for (let end = 1; end <= depth; end++) addToGroup(byPrefix, pathOf(steps.slice(0, end)), former);
    }
  }
  return all;
}
