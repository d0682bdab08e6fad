// Which `moved` block Terraform applies after which.
import {
  addToGroup,
  EVERY_INSTANCE,
  parseAddress,
  type Configuration,
  type Move,
  type MoveEnd,
  type MoveStep,
  type Scope,
} from '../../parser/index.js';

/** A `moved` block in one call of its module. Its ends start at the root. */
export interface PlacedMove extends Move {
  readonly id: string;
  readonly scope: Scope;
}

export interface MoveWait {
  readonly later: PlacedMove;
  readonly earlier: PlacedMove;
  /** The end of `later` that makes it wait. */
  readonly end: MoveEnd;
  /** Whether `later` takes up just what `earlier` leaves. Otherwise one moves a part of what the other moves. */
  readonly isChained: boolean;
}

export function placedMoves({ scopes }: Configuration): PlacedMove[] {
  return [...scopes.values()].flatMap((scope) => {
    if (!scope.module?.moves.length) return [];
    const calls = scope.path ? parseAddress(scope.path).module : [];
    const outer = calls.map(({ name }): MoveStep => ({ name: `module.${name}`, key: EVERY_INSTANCE }));
    const place = (end: MoveEnd): MoveEnd => ({ ...end, steps: [...outer, ...end.steps] });
    const counts = new Map<string, number>();
    return scope.module.moves.map((move) => {
      const count = (counts.get(move.from.address) ?? 0) + 1;
      counts.set(move.from.address, count);
      const id = `${scope.prefix}moved.${move.from.address}${count > 1 ? `.${count}` : ''}`;
      return { ...move, id, scope, from: place(move.from), to: place(move.to) };
    });
  });
}

export const isWhole = ({ steps }: MoveEnd): boolean => steps.at(-1)?.key === EVERY_INSTANCE;

const printEnd = ({ steps }: MoveEnd): string =>
  JSON.stringify(steps.map(({ name, key }) => [name, key === EVERY_INSTANCE ? true : key]));

/** Terraform refuses two moves from one address, or to one. Each is given with the earlier one. */
export function ambiguousMoves(moves: readonly PlacedMove[]): Map<PlacedMove, PlacedMove> {
  const [byStart, byEnd] = [new Map<string, PlacedMove>(), new Map<string, PlacedMove>()];
  const ambiguous = new Map<PlacedMove, PlacedMove>();
  for (const move of moves) {
    const [start, end] = [printEnd(move.from), printEnd(move.to)];
    const earlier = [byStart.get(start), byEnd.get(end)];
    const other = earlier.find((each) => each && (printEnd(each.from) !== start || printEnd(each.to) !== end));
    if (other) ambiguous.set(move, other);
    byStart.set(start, move);
    byEnd.set(end, move);
  }
  return ambiguous;
}

function startsWith({ steps }: MoveEnd, start: MoveEnd): boolean {
  return start.steps.every(({ name, key }, i) => {
    const step = steps[i];
    return step?.name === name && (step.key === key || step.key === EVERY_INSTANCE || key === EVERY_INSTANCE);
  });
}

export function isPartOf(part: MoveEnd, whole: MoveEnd): boolean {
  return startsWith(part, whole) && (part.steps.length > whole.steps.length || (isWhole(whole) && !isWhole(part)));
}

function takesUp({ from, isOfModule }: Move, { to }: Move): boolean {
  return from.steps.length === to.steps.length && startsWith(from, to) && (isOfModule || isWhole(from) === isWhole(to));
}

export const pathOf = (steps: readonly Pick<MoveStep, 'name'>[]): string => steps.map(({ name }) => name).join('.');

function waitBetween(later: PlacedMove, earlier: PlacedMove): MoveWait | undefined {
  const { from, to, isOfModule, scope } = later;
  if (takesUp(later, earlier)) return { later, earlier, end: from, isChained: true };
  const inside = [from, to].find((end) => isPartOf(end, earlier.to));
  const around = isPartOf(earlier.from, from) || isPartOf(earlier.to, from) ? from : undefined;
  const end = inside ?? around;
  // A call that only gets other keys does not wait for the moves that are written deeper down.
  const isRekeying = isOfModule && pathOf(from.steps) === pathOf(to.steps);
  const isExempt = isRekeying && depthOf(scope) < depthOf(earlier.scope);
  return end && !isExempt ? { later, earlier, end, isChained: false } : undefined;
}

export const depthOf = ({ caller }: Scope): number => (caller ? depthOf(caller.scope) + 1 : 0);

/** One resource may have thousands of moves, one for each instance, so its key is part of the name. */
function nameOf({ isOfModule }: Move, end: MoveEnd): string {
  const path = pathOf(end.steps);
  return isOfModule || isWhole(end) ? path : `${path}[${String(end.steps.at(-1)?.key)}]`;
}

/** Only moves with an end at, or above, one of another's can be ordered with it, so no other pair is compared. */
export function waitsAmong(moves: readonly PlacedMove[]): MoveWait[] {
  const byEnd = new Map<string, PlacedMove[]>();
  for (const move of moves) for (const end of [move.from, move.to]) addToGroup(byEnd, nameOf(move, end), move);
  return moves.flatMap((move) => {
    const names = [move.from, move.to].flatMap((end) => [
      nameOf(move, end),
      ...end.steps.map((_, i) => pathOf(end.steps.slice(0, i + 1))),
    ]);
    const others = new Set(names.flatMap((name) => byEnd.get(name) ?? []).filter((other) => other !== move));
    return [...others].flatMap((other) => [waitBetween(move, other) ?? [], waitBetween(other, move) ?? []].flat());
  });
}
