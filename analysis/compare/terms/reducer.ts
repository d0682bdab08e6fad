import type { Term } from './term.js';

/** Gives a term's outermost form, with names looked up and members picked as far as that takes. */
export type Reduce = (term: Term) => Term;

export function textOf(term: Term): string | undefined {
  return term.kind === 'constant' && term.value !== null ? String(term.value) : undefined;
}

/** Applies `change` inside a choice, a condition or a mark, which it leaves as they are. Undefined for any other term. */
export function inside(term: Term, change: (value: Term) => Term): Term | undefined {
  if (term.kind === 'failure') return term;
  if (term.kind === 'choice') return { ...term, whenTrue: change(term.whenTrue), whenFalse: change(term.whenFalse) };
  if (term.kind === 'provided' || term.kind === 'sensitive') return { ...term, value: change(term.value) };
  return undefined;
}
