// Functions that rearrange a collection, and keep its known members known.
import { anyOf, either, member, membersOf, objectOf } from '../collections.js';
import { fieldsOf, itemsOf, list, mapFields, mapping, restOf, sampled } from '../containers.js';
import { derivedFrom, doubtOf, hiddenAmong } from '../doubts.js';
import { toSet, unify } from '../unify.js';
import { isDoubt, isNull, NULL, OPAQUE, type Value } from '../value.js';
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
  if (present.every((map) => map.kind === 'mapping')) {
    const fields = new Map(present.flatMap((map) => [...fieldsOf(map)]));
    return mapping(fields, undefined, present.map(restOf).findLast(Boolean));
  }
  if (present.some(isDoubt)) return undefined;
  // A map that only Terraform has may replace the fields before it, and add any other.
  let fields = new Map<string, Value>();
  const decider = hiddenAmong(present.filter(({ kind }) => kind !== 'mapping')) ?? OPAQUE;
  for (const map of present) {
    if (map.kind === 'mapping') fields = new Map([...fields, ...fieldsOf(map)]);
    else if (doubtOf(member(map, OPAQUE))) return undefined;
    else fields = mapFields(fields, (field) => either(field, decider, decider));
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

const setproduct: Implementation = (factors, context) => {
  if (factors.length < 2 || factors.some(isNoList)) return refused(context);
  const lists = factors.filter((factor) => factor.kind === 'list');
  const hasSet = lists.some(({ form }) => form === 'set');
  const size = lists.reduce((product, { items }) => product * items.length, 1);
  if (lists.length < factors.length || size > LARGEST_PRODUCT || (hasSet && lists.some(doubtOf))) return undefined;
  let rows: Value[][] = [[]];
  for (const factor of lists) {
    const items = unify(itemsOf(factor)) ?? itemsOf(factor);
    rows = rows.flatMap((row) => items.map((item) => [...row, item]));
  }
  const product = list(
    rows.map((row) => list(row, 'tuple')),
    'list',
  );
  return hasSet ? toSet(product) : product;
};

const reverse: Implementation = ([value = OPAQUE], context) => {
  if (isNoList(value)) return refused(context);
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
