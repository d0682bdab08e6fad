import { attributePathOf, fieldOf } from './read-back.js';
import { createBudget, createReducer, GaveUp, within } from './reduce.js';
import type { Reduce } from './reducer.js';
import { ANY_KEY, type Term } from './term.js';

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

/** Functions whose result is hidden as a whole only where an argument is. */
const KEEPS_MARKS_INSIDE = /^(merge|concat|try|tolist|tomap|values|\[\*\])$/;

/** Whether the collection is hidden as a whole, and its keys with it. Its members alone do not count. */
function hidesKeys(term: Term, reduce: Reduce, spend: (work: () => boolean) => boolean, isFlattened = false): boolean {
  const reduced = reduce(term);
  const holds = (part: Term): boolean => holdsSensitive(part, reduce, spend);
  const hides = (part: Term, deep = isFlattened): boolean => spend(() => hidesKeys(part, reduce, spend, deep));
  if (isMarked(reduced)) return true;
  switch (reduced.kind) {
    case 'choice':
      return holds(reduced.test) || hides(reduced.whenTrue) || hides(reduced.whenFalse);
    case 'provided':
    case 'converted':
      return hides(reduced.value);
    case 'keys':
    case 'member':
      return hides(reduced.source, false);
    case 'tuple':
      return isFlattened && reduced.items.some((each) => hides(each));
    case 'keyed':
      return hides(reduced.keys, false) || (isFlattened && hides(reduced.at(ANY_KEY)));
    case 'loop': {
      const { condition, value } = reduced.pass(ANY_KEY);
      return hides(reduced.source, false) || holds(condition) || (isFlattened && hides(value));
    }
    case 'call':
      if (reduced.name === 'flatten') return reduced.args.some((each) => hides(each, true));
      return KEEPS_MARKS_INSIDE.test(reduced.name) ? reduced.args.some((each) => hides(each)) : holds(reduced);
    default:
      return false;
  }
}

/** What is too big to follow counts as sensitive. */
function mayBe(test: typeof holdsSensitive, term: Term): boolean {
  const budget = createBudget();
  try {
    return test(term, createReducer(budget), (work) => within(budget, work));
  } catch (error) {
    if (error instanceof GaveUp) return true;
    throw error;
  }
}

export const mayBeSensitive = (term: Term): boolean => mayBe(holdsSensitive, term);

export const mayHaveSensitiveKeys = (term: Term): boolean => mayBe(hidesKeys, term);
