import { reduceCall } from './calls.js';
import { reduceConversion } from './conversions.js';
import { definitionOf } from './definitions.js';
import { AS_COLLECTION } from './forms.js';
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

/** It throws `GaveUp` when the budget is spent. Without `heedsForms`, a list is the tuple that it was made from. */
export function createReducer(budget: Budget, heedsForms = true): Reduce {
  const reduced = new Map<Term, Term>();
  const reduceAnew = (term: Term): Term => {
    const original = !heedsForms && term.kind === 'call' && term.name === AS_COLLECTION && term.args[0];
    return original ? reduce(original) : reduceOnce(term, reduce);
  };
  const reduce: Reduce = (term) => {
    const result = reduced.get(term) ?? within(budget, () => reduceAnew(term));
    reduced.set(term, result).set(result, result);
    return result;
  };
  return reduce;
}
