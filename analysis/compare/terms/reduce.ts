import { reduceCall } from './calls.js';
import { reduceConversion } from './conversions.js';
import { definitionOf } from './definitions.js';
import { reduceItem, reduceKeys, reduceLoop, reduceMember } from './members.js';
import type { Reduce } from './reducer.js';
import type { Term } from './term.js';

const FUEL = 200_000;
const DEEPEST = 500;

/** The terms are too big or too deep to follow, or need themselves. */
export class GaveUp extends Error {}

/** Limits the work on one question. */
export interface Budget {
  fuel: number;
  depth: number;
}

export const createBudget = (fuel = FUEL): Budget => ({ fuel, depth: 0 });

export function within<T>(budget: Budget, work: () => T): T {
  if (--budget.fuel < 0 || ++budget.depth > DEEPEST) throw new GaveUp();
  const result = work();
  budget.depth--;
  return result;
}

function reduceOnce(term: Term, reduce: Reduce): Term {
  switch (term.kind) {
    case 'named':
      return reduce(definitionOf(term));
    case 'member':
      return reduceMember(term.source, term.step, reduce);
    case 'keys':
      return reduceKeys(term.source, reduce);
    case 'item':
      return reduceItem(term.source, term.key, reduce);
    case 'loop':
      return reduceLoop(term, reduce);
    case 'call':
      return reduceCall(term, reduce);
    case 'converted':
      return reduceConversion(term, reduce);
    default:
      return term;
  }
}

/** It throws `GaveUp` when the budget is spent. */
export function createReducer(budget: Budget): Reduce {
  const reduced = new Map<Term, Term>();
  const reduce: Reduce = (term) => {
    const result = reduced.get(term) ?? within(budget, () => reduceOnce(term, reduce));
    reduced.set(term, result).set(result, result);
    return result;
  };
  return reduce;
}
