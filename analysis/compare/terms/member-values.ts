// The values that a `for_each` goes through, whatever their keys.
import { attributePathOf } from './read-back.js';
import { createBudget, createReducer, GaveUp, within, type Budget } from './reduce.js';
import type { Reduce } from './reducer.js';
import { firstOrElse } from './tests.js';
import {
  ANY_KEY,
  call,
  constant,
  IN_ANY_ORDER,
  item,
  keysOf,
  NULL,
  PLACE_OF,
  TRUE,
  type Loop,
  type Term,
} from './term.js';

/** These change at most the order, or drop what a `for_each` could not use: a repeat or an empty value. */
const KEEPS_VALUES = /^(toset|tolist|tomap|sort|distinct|compact|concat|setunion|merge)$/;

interface Listing {
  readonly reduce: Reduce;
  readonly budget: Budget;
  readonly isFlattened: boolean;
  /** Lists the keys of a map in the place of its values. */
  readonly wantsKeys: boolean;
}

const together = (parts: readonly Term[]): Term => call(IN_ANY_ORDER, ...parts);
const single = (value: Term): Term => together([{ kind: 'tuple', items: [value] }]);
const eachOf = (keys: Term, at: (key: Term) => Term): Term => together([{ kind: 'keyed', form: 'map', keys, at }]);

/** Choices go to the outside. */
function joined(budget: Budget, a: Term, b: Term): Term {
  return within(budget, () => {
    if (a.kind === 'choice')
      return { ...a, whenTrue: joined(budget, a.whenTrue, b), whenFalse: joined(budget, a.whenFalse, b) };
    if (b.kind === 'choice') return joined(budget, b, a);
    return together([a, b].flatMap((each) => (each.kind === 'call' ? each.args : [])));
  });
}

/** The collection whose members a loop hands on as they are. */
const handedOn = (value: Term): Term | undefined =>
  value.kind === 'item' && value.key === ANY_KEY ? value.source : undefined;

/** A loop over `values(x)` goes through `x`. */
function pastValues({ reduce }: Listing, loop: Loop): Loop {
  const source = reduce(loop.source);
  const [splatted] = source.kind === 'call' && source.name === '[*]' ? source.args : [];
  const list = splatted ? reduce(splatted) : source;
  if (list.kind !== 'loop' || list.shape !== 'tuple' || list.pass(ANY_KEY).condition !== TRUE) return loop;
  return { ...loop, source: list.source, pass: (key) => loop.pass(call(PLACE_OF, list.pass(key).value)) };
}

function ofLoop(listing: Listing, written: Loop): Term {
  const loop = pastValues(listing, written);
  const { condition, value } = loop.pass(ANY_KEY);
  if (condition !== TRUE)
    return together([{ ...loop, shape: 'tuple', pass: (key) => ({ ...loop.pass(key), key: NULL }) }]);
  const whole = handedOn(value);
  return whole ? valuesOf(listing, whole) : eachOf(keysOf(loop.source), (key) => loop.pass(key).value);
}

function ofMember(listing: Listing, written: Term): Term {
  const reduced = listing.reduce(written);
  const term = (reduced.kind === 'call' && firstOrElse(reduced, listing.reduce)) || reduced;
  if (term.kind === 'choice')
    return { ...term, whenTrue: ofMember(listing, term.whenTrue), whenFalse: ofMember(listing, term.whenFalse) };
  const isSingle = !listing.isFlattened || term.kind === 'constant' || !!attributePathOf(term);
  if (term.kind === 'constant' && (term.value === null || term.value === '')) return together([]);
  return isSingle ? single(term) : valuesOf(listing, term);
}

/** Undefined for anything but a map. */
function keysAsList(term: Term): Term | undefined {
  if (term.kind === 'object') return { kind: 'tuple', items: [...term.fields.keys()].map(constant) };
  if (term.kind === 'keyed' && term.form === 'map') return { ...term, at: (key) => key };
  if (term.kind !== 'loop' || term.shape === 'tuple') return undefined;
  return { ...term, shape: 'tuple', pass: (key) => ({ ...term.pass(key), value: term.pass(key).key }) };
}

function valuesOf(listing: Listing, written: Term): Term {
  const { budget, reduce } = listing;
  const all = (parts: readonly Term[]): Term => parts.reduce((a, b) => joined(budget, a, b), together([]));
  return within(budget, () => {
    const term = reduce(written);
    const inner = (part: Term): Term => valuesOf(listing, part);
    const keys = listing.wantsKeys ? keysAsList(term) : undefined;
    if (keys) return valuesOf({ ...listing, wantsKeys: false }, keys);
    if (term.kind === 'tuple') return all(term.items.map((each) => ofMember(listing, each)));
    if (term.kind === 'object') return all([...term.fields.values()].map((each) => ofMember(listing, each)));
    if (term.kind === 'choice') return { ...term, whenTrue: inner(term.whenTrue), whenFalse: inner(term.whenFalse) };
    if (term.kind === 'loop') return ofLoop(listing, term);
    if (term.kind === 'keyed') {
      const whole = handedOn(term.at(ANY_KEY));
      return whole ? inner(whole) : eachOf(term.keys, term.at);
    }
    if (term.kind === 'call' && KEEPS_VALUES.test(term.name)) return all(term.args.map(inner));
    if (term.kind === 'call' && term.name === 'flatten')
      return all(term.args.map((each) => valuesOf({ ...listing, isFlattened: true }, each)));
    return eachOf(keysOf(term), (key) => item(term, key));
  });
}

/** Two collections whose results are equal hold the same values, or keys. What is too big to follow stays as it is. */
export function memberValues(collection: Term, wantsKeys: boolean): Term {
  const budget = createBudget();
  try {
    return valuesOf({ budget, reduce: createReducer(budget), isFlattened: false, wantsKeys }, collection);
  } catch (error) {
    if (error instanceof GaveUp) return collection;
    throw error;
  }
}
