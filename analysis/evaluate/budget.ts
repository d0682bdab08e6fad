// Work is paid for before it is done, by the size of the values that it goes through.
import { doubtOf, undecided } from './doubts.js';
import type { Meter } from './environment.js';
import { CHARACTERS_PER_MEMBER, TOO_LARGE_TO_KEEP, weightOf, type Value } from './value.js';

/** Going through this many members costs as much as evaluating one expression. */
export const MEMBERS_PER_UNIT = 4;

/** Enough for an ordinary argument. */
const ALLOWANCE = 100;

/** For an expression that was not evaluated, and so may hold anything. */
export const TOO_LARGE = undecided({ kind: 'too-large' });

/** For an operation that was not done. Terraform still knows its result if it knows the operands. */
export function tooLargeFor(operands: readonly Value[]): Value {
  return operands.some(doubtOf) ? TOO_LARGE : TOO_LARGE_TO_KEEP;
}

/** The cost of going through every part of the values. */
export function costOf(values: readonly Value[]): number {
  let weight = 0;
  for (const value of values) weight += weightOf(value);
  return weight / MEMBERS_PER_UNIT;
}

export const costOfText = (length: number): number => length / CHARACTERS_PER_MEMBER / MEMBERS_PER_UNIT;

/** Takes nothing where there is not enough, so that smaller work can go on. */
export function spend(meter: Meter, cost: number): boolean {
  const isAffordable = cost <= meter.fuel;
  if (isAffordable) meter.fuel -= cost;
  return isAffordable;
}

/** The result of work that goes through every part of the operands, if the budget covers it. */
export function withinBudget(meter: Meter, operands: readonly Value[], work: () => Value): Value {
  return spend(meter, costOf(operands)) ? work() : tooLargeFor(operands);
}

/** So that one declaration which uses up the budget does not leave all others undecided. */
export function grantAllowance(meter: Meter): void {
  meter.fuel = Math.max(meter.fuel, ALLOWANCE);
}
