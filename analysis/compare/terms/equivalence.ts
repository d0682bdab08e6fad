// Whether an old term and a new one have the same value, whatever the symbols in them stand for.
import { remembered } from '../../../parser/index.js';
import { inEachBranch, isAnswered, isFirstOfSome, simplest, type Case } from './branches.js';
import { flattened } from './calls.js';
import { isRebuilt, type Correspondence } from './correspondence.js';
import { inAnyForm, takesEitherForm } from './forms.js';
import { createBudget, createReducer, GaveUp, within } from './reduce.js';
import { holdsSensitive, isMarked } from './sensitivity.js';
import { sameAroundRebuilt } from './templates.js';
import { idOf, IN_ANY_ORDER, keysDownTo, keysOf, type Instance, type Loop, type Named, type Term } from './term.js';

/** `sensitivity` is for equal values of which only one is hidden. */
export type Equivalence = 'same' | 'sensitivity' | 'unproved';

/** Functions that give the same for a list as for the set of its members. */
export const ORDERLESS = /^(one|contains|toset|sort)$/;

function sameEach(proof: Case, a: readonly (Term | undefined)[], b: readonly (Term | undefined)[]): boolean {
  const isSame = (old: Term | undefined, current: Term | undefined): boolean =>
    old && current ? same(proof, old, current) : old === current;
  return a.length === b.length && a.every((each, i) => isSame(each, b[i]));
}

function sameInAnyOrder(proof: Case, a: readonly Term[], b: readonly Term[]): boolean {
  const isKept = (old: Term): boolean => b.some((current) => same(proof, old, current));
  return a.every(isKept) && b.every((current) => a.some((old) => same(proof, old, current)));
}

function sameObject(proof: Case, a: Named | Instance, b: Named | Instance): boolean {
  const keys = (term: Named | Instance): (Term | undefined)[] =>
    [...keysDownTo(term.frame), term.kind === 'instance' ? term.key : undefined].filter(Boolean);
  return proof.correspondence.renamed(idOf(a)) === idOf(b) && sameEach(proof, keys(a), keys(b));
}

/** The same steps from a name that the edit does not reach. */
function isUntouched(proof: Case, a: Term, b: Term): boolean {
  if (a.kind === 'member' && b.kind === 'member')
    return isUntouched(proof, a.source, b.source) && same(proof, a.step.key, b.step.key);
  if (a.kind === 'keys' && b.kind === 'keys') return isUntouched(proof, a.source, b.source);
  if (a.kind === 'item' && b.kind === 'item')
    return isUntouched(proof, a.source, b.source) && same(proof, a.key, b.key);
  return a.kind === 'named' && b.kind === 'named' && proof.correspondence.isUntouched(b) && sameObject(proof, a, b);
}

function isOwnKey(proof: Case, { keys, step: { key } }: Extract<Term, { kind: 'provided' }>): boolean {
  return key.kind === 'symbol' && !!key.among && same(proof, key.among, keys);
}

/** The new code may read an instance only where the old did, and under `try` it must fail where that did. */
function sameWhereProvided(proof: Case, a: Term, b: Term): boolean {
  if (a.kind === 'provided' && b.kind === 'provided' && sameEach(proof, [a.keys, a.step.key], [b.keys, b.step.key]))
    return same(proof, a.value, b.value);
  if (a.kind === 'provided' && (!a.step.isCaught || isOwnKey(proof, a))) return same(proof, a.value, b);
  return b.kind === 'provided' && (isOwnKey(proof, b) || isFirstOfSome(proof, b)) && same(proof, a, b.value);
}

function sameMarks(proof: Case, a: Term, b: Term): boolean {
  const holds = (term: Term): boolean => holdsSensitive(term, proof.reduce, (work) => within(proof.budget, work));
  const bare = (term: Term): Term => (term.kind === 'sensitive' ? term.value : term);
  // Once the whole is hidden on both sides, it does not matter which parts are.
  const inner: Case = {
    ...proof,
    heedsMarks: false,
    answers: proof.heedsMarks ? new Map<Term, Map<Term, boolean>>() : proof.answers,
  };
  return (!proof.heedsMarks || holds(a) === holds(b)) && same(inner, bare(a), bare(b));
}

function anyKeyAmong({ budget }: Case, among: Term): Term {
  return { kind: 'symbol', name: `key ${budget.fuel}`, among };
}

function sameLoop(proof: Case, a: Loop, b: Loop): boolean {
  const key = anyKeyAmong(proof, keysOf(a.source));
  const parts = (loop: Loop): Term[] => {
    const pass = loop.pass(key);
    return [keysOf(loop.source), pass.condition, pass.value, ...(loop.shape === 'tuple' ? [] : [pass.key])];
  };
  return a.shape === b.shape && sameEach(proof, parts(a), parts(b));
}

function argumentsOf({ reduce }: Case, { name, args: written }: Extract<Term, { kind: 'call' }>): readonly Term[] {
  const inEitherForm = (argument: Term): Term => {
    const held = inAnyForm(argument, reduce);
    return held === reduce(argument) ? argument : held;
  };
  const args = takesEitherForm(name) ? written.map(inEitherForm) : written;
  const [start, ...others] = args;
  const first = start && ORDERLESS.test(name) ? reduce(start) : undefined;
  return first?.kind === 'call' && first.name === 'toset' ? [...first.args.map(inEitherForm), ...others] : args;
}

function forArgumentsOf(proof: Case, name: string): Case {
  const reduce = /[=!]=/.test(name) && proof.reduceWithForms;
  return reduce ? { ...proof, reduce, reduceWithForms: undefined, answers: new Map() } : proof;
}

function sameForm(proof: Case, a: Term, b: Term): boolean {
  if (a.kind === 'constant' && b.kind === 'constant') return a.value === b.value;
  if (a.kind === 'symbol' && b.kind === 'symbol') return a.name === b.name;
  if (a.kind === 'tuple' && b.kind === 'tuple') return sameEach(proof, a.items, b.items);
  if (a.kind === 'member' && b.kind === 'member')
    return sameEach(proof, [a.step.key, a.source], [b.step.key, b.source]);
  if (a.kind === 'keys' && b.kind === 'keys') return same(proof, a.source, b.source);
  if (a.kind === 'converted' && b.kind === 'converted') return sameEach(proof, [a.type, a.value], [b.type, b.value]);
  if (a.kind === 'instance' && b.kind === 'instance') return sameObject(proof, a, b);
  if (a.kind === 'loop' && b.kind === 'loop') return sameLoop(proof, a, b);
  if (a.kind === 'call' && b.kind === 'call' && a.name === IN_ANY_ORDER)
    return a.name === b.name && sameInAnyOrder(proof, a.args, b.args);
  if (a.kind === 'call' && b.kind === 'call')
    return a.name === b.name && sameEach(forArgumentsOf(proof, a.name), argumentsOf(proof, a), argumentsOf(proof, b));
  if (a.kind === 'object' && b.kind === 'object') {
    const inOrderOfOld = [...a.fields.keys()].map((name) => b.fields.get(name));
    return a.fields.size === b.fields.size && sameEach(proof, [...a.fields.values()], inOrderOfOld);
  }
  if (a.kind === 'keyed' && b.kind === 'keyed') {
    const key = anyKeyAmong(proof, a.keys);
    return a.form === b.form && sameEach(proof, [a.keys, a.at(key)], [b.keys, b.at(key)]);
  }
  return a.kind === 'failure' && b.kind === 'failure';
}

function sameReduced(proof: Case, old: Term, current: Term): boolean {
  const [a, b] = [simplest(proof, old), simplest(proof, current)];
  // Old code that fails has no value to keep.
  if (a.kind === 'failure' && !a.isCaught) return true;
  if (a.kind === 'choice') return inEachBranch(proof, a, (inner, branch) => same(inner, branch, b));
  if (b.kind === 'choice') return inEachBranch(proof, b, (inner, branch) => same(inner, a, branch));
  if (a.kind === 'sensitive' || b.kind === 'sensitive') return sameMarks(proof, a, b);
  // What takes the place of a function or of a key may be read from an instance.
  const givesWay = (a.kind === 'call' || (a.kind === 'symbol' && !!a.among)) && isRebuilt(proof.correspondence, a);
  if (!givesWay && (a.kind === 'provided' || b.kind === 'provided')) return sameWhereProvided(proof, a, b);
  if (isRebuilt(proof.correspondence, a)) return !proof.heedsMarks || !isMarked(a) || isMarked(b);
  if (sameForm(proof, a, b) || isAnswered(proof, a, b) || isAnswered(proof, b, a)) return true;
  const [flatA, flatB] = [flattened(a, proof.reduce), flattened(b, proof.reduce)];
  if ((flatA !== a || flatB !== b) && sameForm(proof, flatA, flatB)) return true;
  const isRebuiltKey = (part: Term): boolean =>
    part.kind === 'symbol' && !!part.among && isRebuilt(proof.correspondence, part);
  const isSame = (x: Term, y: Term): boolean => same(proof, x, y);
  return sameAroundRebuilt({ reduce: proof.reduce, isSame, givesWay: isRebuiltKey }, a, b);
}

function same(proof: Case, old: Term, current: Term): boolean {
  if (old === current) return true;
  return within(proof.budget, () => {
    if (isUntouched(proof, old, current)) return true;
    const [a, b] = [proof.reduce(old), proof.reduce(current)];
    const answers = remembered(proof.answers, a, () => new Map<Term, boolean>());
    const known = answers.get(b);
    if (known !== undefined) return known;
    // Values that need themselves, as on a cycle, are equal unless something on the way round differs.
    answers.set(b, true);
    const answer = sameReduced(proof, a, b);
    answers.set(b, answer);
    return answer;
  });
}

/** One question that is too hard leaves the fix unproved, and others like it would take minutes to say the same. */
const FUEL_AFTER_GIVING_UP = 2000;

interface Heeding {
  readonly heedsMarks: boolean;
  readonly heedsForms: boolean;
}

function proves(
  correspondence: Correspondence,
  { heedsMarks, heedsForms }: Heeding,
  old: Term,
  current: Term,
): boolean {
  const budget = createBudget(correspondence.effort.hasGivenUp ? FUEL_AFTER_GIVING_UP : undefined);
  const reducers = {
    reduce: createReducer(budget, heedsForms),
    reduceWithForms: heedsForms ? undefined : createReducer(budget),
  };
  try {
    return same({ same, correspondence, budget, ...reducers, heedsMarks, facts: [], answers: new Map() }, old, current);
  } catch (error) {
    if (!(error instanceof GaveUp)) throw error;
    correspondence.effort.hasGivenUp = true;
    return false;
  }
}

/** Without `heedsForms`, what takes the value makes the same of a tuple and of a list. */
export function equivalence(correspondence: Correspondence, old: Term, current: Term, heedsForms = true): Equivalence {
  if (proves(correspondence, { heedsMarks: true, heedsForms }, old, current)) return 'same';
  return proves(correspondence, { heedsMarks: false, heedsForms }, old, current) ? 'sensitivity' : 'unproved';
}
