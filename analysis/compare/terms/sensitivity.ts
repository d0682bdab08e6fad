import { attributePathOf, fieldOf } from './read-back.js';
import { createBudget, createReducer, GaveUp, within } from './reduce.js';
import type { Reduce } from './reducer.js';
import type { Term } from './term.js';

const ANY_KEY: Term = { kind: 'symbol', name: '' };

/** The parts of a reduced term whose values go into it. */
function partsOf(term: Term): readonly Term[] {
  switch (term.kind) {
    case 'tuple':
      return term.items;
    case 'object':
      return [...term.fields.values()];
    case 'call':
      return term.name === 'nonsensitive' ? [] : term.args;
    case 'member':
      return [term.source, term.step.key];
    case 'choice':
      return [term.test, term.whenTrue, term.whenFalse];
    case 'keyed':
      return [term.at(ANY_KEY)];
    case 'loop':
      return Object.values<Term>({ ...term.pass(ANY_KEY) });
    case 'provided':
    case 'converted':
      return [term.value];
    default:
      return [];
  }
}

export function isMarked(term: Term): boolean {
  const path = attributePathOf(term);
  return term.kind === 'sensitive' || (!!path && fieldOf(path)?.sensitive === true);
}

/** Whether Terraform hides any part of the value. */
export function holdsSensitive(term: Term, reduce: Reduce, spend: (work: () => boolean) => boolean): boolean {
  const seen = new Set<Term>();
  const holds = (written: Term): boolean => {
    const reduced = reduce(written);
    if (seen.has(reduced)) return false;
    seen.add(reduced);
    return isMarked(reduced) || spend(() => partsOf(reduced).some(holds));
  };
  return holds(term);
}

/** What is too big to follow counts as sensitive. */
export function mayBeSensitive(term: Term): boolean {
  const budget = createBudget();
  try {
    return holdsSensitive(term, createReducer(budget), (work) => within(budget, work));
  } catch (error) {
    if (error instanceof GaveUp) return true;
    throw error;
  }
}
