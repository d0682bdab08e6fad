// Functions that rearrange a collection, and keep its known members known.
import { withinBudget } from '../budget.js';
import { anyOf, either, member, membersOf, objectOf } from '../collections.js';
import { fieldsOf, itemsOf, list, mapping, sampled } from '../containers.js';
import { derivedFrom, doubtOf, hiddenAmong } from '../doubts.js';
import { merged } from '../merging.js';
import { toSet, unify } from '../unify.js';
import { isDoubt, isNull, LARGEST_CONTAINER, NULL, OPAQUE, type Value } from '../value.js';
import { isNoList, listed } from './lookups.js';
import { integer, refused, type FunctionTable, type Implementation } from './signature.js';

const LARGEST_PRODUCT = 5000;

const concat: Implementation = (lists, context) => {
  if (!lists.length || lists.some(isNoList)) return refused(context);
  if (lists.every(({ kind }) => kind === 'list')) return list(lists.flatMap((part) => listed(part) ?? []));
  if (lists.some(isDoubt)) return undefined;
  const samples: Value[] = [];
  let nonEmpty = false;
  for (const part of lists.map((each) => membersOf(each, Infinity))) {
    if (part.kind === 'blocked') return undefined;
    samples.push(...(part.kind === 'listed' ? part.entries.map(([, item]) => item) : [part.sample]));
    nonEmpty ||= part.kind === 'listed' ? part.entries.length > 0 : part.nonEmpty;
  }
  const decider = hiddenAmong(lists);
  const joined = sampled(anyOf(samples, decider), nonEmpty, decider);
  // A member that is surely there keeps the whole unknown, even beside members that are not listed.
  const sure = derivedFrom(lists);
  return sure.kind === 'unknown' ? { ...joined, doubt: sure } : joined;
};

const flatten: Implementation = ([value = OPAQUE], context) => {
  if (isNoList(value)) return refused(context);
  const leaves = (part: Value): Value[] => listed(part)?.flatMap(leaves) ?? [part];
  const items = leaves(value);
  // A leaf that is not spelled out may itself be a list.
  if (items.every(isNoList)) return list(items, 'tuple');
  const innermost = (part: Value): Value => (part.kind === 'sampled' ? innermost(member(part, OPAQUE)) : part);
  const samples = items.flatMap((item) => leaves(innermost(item)));
  if (!samples.length || !samples.every(isNoList)) return undefined;
  return sampled(anyOf(samples), items.some(isNoList), hiddenAmong(items));
};

const merge: Implementation = (maps, context) => {
  const present = maps.filter((map) => !isNull(map));
  if (present.some(({ kind }) => kind === 'constant' || kind === 'list')) return refused(context);
  if (present.every((map) => map.kind === 'mapping')) return merged(context.environment.surroundings.meter, present);
  if (present.some(isDoubt)) return undefined;
  // A map that only Terraform has may replace the fields before it, and add any other.
  const unlisted = present.filter(({ kind }) => kind !== 'mapping');
  if (unlisted.some((map) => doubtOf(member(map, OPAQUE)))) return undefined;
  const decider = hiddenAmong(unlisted) ?? OPAQUE;
  const lastUnlisted = present.findLastIndex(({ kind }) => kind !== 'mapping');
  const fields = new Map<string, Value>();
  for (const [i, map] of present.entries()) {
    if (map.kind !== 'mapping') continue;
    for (const [name, field] of fieldsOf(map))
      fields.set(name, i < lastUnlisted ? either(field, decider, decider) : field);
  }
  return present.some(doubtOf) ? mapping(fields, undefined, { get: () => decider, sample: decider }) : decider;
};

const zipmap: Implementation = ([keys = OPAQUE, values = OPAQUE], context) => {
  const [names, items] = [listed(keys), listed(values)];
  if (!names || !items) return isNoList(keys) || isNoList(values) ? refused(context) : undefined;
  if (names.length !== items.length) return refused(context);
  const object = objectOf(names.map((name, i) => [name, items[i] ?? NULL]));
  return object.kind === 'mapping' ? { ...object, form: undefined } : object;
};

const slice: Implementation = ([values = OPAQUE, from = OPAQUE, to = OPAQUE], context) => {
  const [items, start, end] = [listed(values), integer(from), integer(to)];
  if (isNoList(values) || (values.kind === 'list' && values.form === 'set')) return refused(context);
  if (!items || start === undefined || end === undefined) return undefined;
  return start >= 0 && start <= end && end <= items.length ? list(items.slice(start, end)) : refused(context);
};

const chunklist: Implementation = ([values = OPAQUE, width = OPAQUE], context) => {
  const [items, size] = [listed(values), integer(width)];
  if (isNoList(values) || (size ?? 0) < 0) return refused(context);
  if (!items || size === undefined) return undefined;
  const [members, step] = [unify(items) ?? items, size || items.length];
  const chunk = (_: unknown, i: number): Value => list(members.slice(i * step, (i + 1) * step), 'list');
  return list(Array.from({ length: Math.ceil(items.length / (step || 1)) }, chunk), 'list');
};

/** The last factor changes fastest. */
function rowOfProduct(factors: readonly (readonly Value[])[], position: number): Value {
  const row: Value[] = [];
  let left = position;
  for (const items of factors.toReversed()) {
    row.push(items[left % items.length] ?? NULL);
    left = Math.floor(left / items.length);
  }
  return list(row.reverse(), 'tuple');
}

const setproduct: Implementation = (factors, context) => {
  if (factors.length < 2 || factors.some(isNoList)) return refused(context);
  const lists = factors.filter((factor) => factor.kind === 'list');
  const hasSet = lists.some(({ form }) => form === 'set');
  const isEmpty = lists.some(({ items }) => !items.length);
  const size = isEmpty ? 0 : lists.reduce((product, { items }) => product * items.length, 1);
  if (lists.length < factors.length || (hasSet && lists.some(doubtOf))) return undefined;
  if (size > LARGEST_PRODUCT || size * lists.length > LARGEST_CONTAINER) return undefined;
  const columns = lists.map((factor) => unify(itemsOf(factor)) ?? itemsOf(factor));
  const product = list(
    Array.from({ length: size }, (_, position) => rowOfProduct(columns, position)),
    'list',
  );
  return hasSet ? withinBudget(context.environment.surroundings.meter, [product], () => toSet(product)) : product;
};

const reverse: Implementation = ([value = OPAQUE], context) => {
  if (isNoList(value)) return refused(context);
  if (value.kind === 'unknown') return undefined;
  return value.kind === 'list' ? list(itemsOf(value).toReversed()) : value;
};

export const RESHAPING_FUNCTIONS: FunctionTable = {
  concat,
  flatten,
  merge,
  zipmap,
  slice,
  chunklist,
  setproduct,
  reverse,
};
