// Splits a proof at each test, and keeps which way the test went.
import type { Correspondence } from './correspondence.js';
import { within, type Budget } from './reduce.js';
import type { Reduce } from './reducer.js';
import { call, TRUE, type Choice, type Term } from './term.js';
import { HAS_KEYS, simplerTest } from './tests.js';

/** One branch of the proof. */
export interface Case {
  /** Compares two terms in a branch. */
  readonly same: (proof: Case, old: Term, current: Term) => boolean;
  readonly correspondence: Correspondence;
  readonly budget: Budget;
  readonly reduce: Reduce;
  /** Where `reduce` takes a list for a tuple: what tells them apart, as `==` does. */
  readonly reduceWithForms?: Reduce | undefined;
  readonly heedsMarks: boolean;
  readonly facts: readonly { readonly test: Term; readonly holds: boolean }[];
  readonly answers: Map<Term, Map<Term, boolean>>;
}

/** A reduced term that is a test, in its simplest form. Any other stays as it is. */
export function simplest(proof: Case, term: Term): Term {
  const { reduce, correspondence, budget } = proof;
  const simpler = correspondence.isSet && simplerTest({ reduce, isSet: correspondence.isSet }, term);
  return simpler ? within(budget, () => simplest(proof, reduce(simpler))) : term;
}

/** Proves each branch, knowing there which way the test went. */
export function inEachBranch(proof: Case, choice: Choice, prove: (inner: Case, branch: Term) => boolean): boolean {
  const test = simplest(proof, proof.reduce(choice.test));
  if (test.kind === 'choice' && proof.correspondence.isSet) {
    const [whenTrue, whenFalse] = [
      { ...choice, test: test.whenTrue },
      { ...choice, test: test.whenFalse },
    ];
    return inEachBranch(proof, { ...test, whenTrue, whenFalse }, prove);
  }
  const isLiteral = test.kind === 'constant' && typeof test.value === 'boolean';
  const known = isLiteral ? test.value : proof.facts.find((fact) => proof.same(proof, fact.test, choice.test))?.holds;
  const branch = (holds: boolean): Term => (holds ? choice.whenTrue : choice.whenFalse);
  if (typeof known === 'boolean') return prove(proof, branch(known));
  return [true, false].every((holds) =>
    prove({ ...proof, facts: [...proof.facts, { test: choice.test, holds }], answers: new Map() }, branch(holds)),
  );
}

/** Whether this branch of the proof knows that the test gives that answer. */
export function isAnswered(proof: Case, answer: Term, test: Term): boolean {
  if (!proof.correspondence.isSet || answer.kind !== 'constant' || test.kind === 'constant') return false;
  return proof.facts.some((fact) => fact.holds === answer.value && proof.same(proof, fact.test, test));
}

/** Whether it reads `x[0]` of a block with `count`, in a branch where `x` has instances. */
export function isFirstOfSome(proof: Case, { keys, step: { key } }: Extract<Term, { kind: 'provided' }>): boolean {
  const range = proof.reduce(keys);
  const isFirst = key.kind === 'constant' && key.value === 0 && range.kind === 'call' && range.name === 'range';
  return isFirst && isAnswered(proof, TRUE, call(HAS_KEYS, keys));
}
