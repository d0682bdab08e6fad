// Functions on lists and sets that need every member.
import { addToGroup } from '../../../parser/index.js';
import { compareText, list, mapping, sortedFields } from '../containers.js';
import { calculate, compareNumbers, COST_OF_FRACTION } from '../numbers.js';
import { hasAllDigits } from '../plain.js';
import { fingerprint, toSet, unify } from '../unify.js';
import { constant, isNull, OPAQUE, type Value } from '../value.js';
import {
  anything,
  charge,
  fixed,
  listOf,
  number,
  text,
  variadic,
  type CallContext,
  type FunctionTable,
  type Result,
} from './signature.js';

const LONGEST_RANGE = 1024;

const members = listOf(anything);

function range(numbers: readonly number[], context: CallContext): Result {
  if (!numbers.every(hasAllDigits)) return OPAQUE;
  const [start = 0, end = 0, given] = numbers.length === 1 ? [0, ...numbers] : numbers;
  const step = given ?? (end < start ? -1 : 1);
  if (!step || numbers.length > 3 || (end - start) * step < 0) return undefined;
  if (![start, step].every(Number.isInteger))
    charge(context, Math.min((end - start) / step, LONGEST_RANGE) * COST_OF_FRACTION);
  const items: Value[] = [];
  const isInRange = (next: Value): boolean => (compareNumbers(next, constant(end)) ?? 0) * step < 0;
  for (let next = constant(start); isInRange(next); next = calculate('+', next, constant(step)))
    if (items.push(next) > LONGEST_RANGE) return undefined;
  return items;
}

/** The members of the first set that pass a test against the others, once all have one type. */
function combine(sets: readonly Value[][], isKept: (print: string, others: readonly Set<string>[]) => boolean): Result {
  const all = unify(sets.flat())?.slice();
  if (!all) return undefined;
  const [first = [], ...rest] = sets.map(({ length }) => all.splice(0, length));
  const others = rest.map((set) => new Set(set.map(fingerprint)));
  return toSet(list(first.filter((item) => isKept(fingerprint(item), others))));
}

function transpose(map: Value): Result {
  if (map.kind !== 'mapping') return undefined;
  const groups = new Map<string, Value[]>();
  for (const [key, value] of sortedFields(map)) {
    const names = listOf(text)(value);
    if (!names) return undefined;
    for (const name of names) addToGroup(groups, name, constant(key));
  }
  return mapping(new Map([...groups].map(([name, keys]) => [name, list(keys, 'list')])), 'map');
}

function matchKeys(values: readonly Value[], keys: readonly Value[], searched: readonly Value[]): Result {
  const prints = unify([...keys, ...searched])?.map(fingerprint);
  if (!prints || values.length !== keys.length) return undefined;
  const wanted = new Set(prints.slice(keys.length));
  return unify(values)?.filter((_, i) => wanted.has(prints[i] ?? ''));
}

function distinct(items: readonly Value[]): Result {
  const unified = unify(items);
  return unified && [...new Map(unified.map((item) => [fingerprint(item), item])).values()];
}

export const LIST_FUNCTIONS: FunctionTable = {
  range: variadic(number, range),
  compact: fixed([listOf((item) => (isNull(item) ? '' : text(item)))], (items) => items.filter(Boolean)),
  distinct: fixed([members], distinct),
  sort: fixed([listOf(text)], (items) => items.sort(compareText)),
  transpose: fixed([anything], transpose),
  matchkeys: fixed([members, members, members], matchKeys),
  setunion: variadic(members, (sets) => combine([sets.flat()], () => true)),
  setintersection: variadic(members, (sets) => combine(sets, (print, others) => others.every((set) => set.has(print)))),
  setsubtract: fixed([members, members], (...sets) => combine(sets, (print, [other]) => !other?.has(print))),
};
