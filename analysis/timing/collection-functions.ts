import { either, lookInside, member, membersOf, toSet } from './collections.js';
import { objectOf } from './expressions.js';
import { samePlain, testOf } from './operators.js';
import {
  constant,
  derivedFrom,
  doubtOf,
  failure,
  fieldsOf,
  isDoubt,
  isNull,
  itemsOf,
  list,
  mapping,
  NULL,
  numberOf,
  OPAQUE,
  plainValue,
  sampled,
  stringOf,
  truthOf,
  undecided,
  worstOf,
  type Doubt,
  type Value,
} from './value.js';

/** Returns undefined for arguments that it has no rule for. */
export type Implementation = (args: readonly Value[]) => Value | undefined;

const listed = (value: Value | undefined): readonly Value[] | undefined =>
  value?.kind === 'list' ? itemsOf(value) : undefined;
const unchanged: Implementation = ([value]) => value;

/** The type of an object or a tuple tells its length and keys. That of a map or a list does not. */
const lookAtKeys = (doubt: Doubt): Doubt => lookInside(doubt.hint === 'type' ? { ...doubt, hint: 'shape' } : doubt);

function length([value = OPAQUE]: readonly Value[]): Value {
  if (isDoubt(value)) return lookAtKeys(value);
  if (isNull(value)) return failure('it takes the length of null');
  if (value.kind === 'constant')
    return /^[\x20-\x7e]*$/.test(String(value.value)) ? constant(String(value.value).length) : OPAQUE;
  if (value.kind === 'mapping') return value.others ? OPAQUE : constant(value.fields.size);
  if (value.kind !== 'list') return OPAQUE;
  // Unknown members of a set may turn out equal.
  return value.form === 'set' && value.doubt && value.items.length > 1
    ? derivedFrom([value], 'bounds')
    : constant(value.items.length);
}

function project(part: 0 | 1): Implementation {
  return ([value = OPAQUE]) => {
    if (isDoubt(value) && part === 0) return lookAtKeys(value);
    const members = membersOf(value, Infinity);
    if (members.kind === 'blocked') return members.doubt;
    return members.kind === 'listed'
      ? list(members.entries.map((entry) => entry[part]))
      : sampled(part ? members.sample : OPAQUE, members.nonEmpty);
  };
}

function concat(lists: readonly Value[]): Value | undefined {
  if (lists.every(({ kind }) => kind === 'list')) return list(lists.flatMap((part) => listed(part) ?? []));
  const parts = lists.map((part) => membersOf(part, Infinity));
  if (parts.some(({ kind }) => kind === 'blocked')) return undefined;
  const samples = parts.flatMap((part) =>
    part.kind === 'listed' ? part.entries.map(([, item]) => item) : part.kind === 'sampled' ? [part.sample] : [],
  );
  const nonEmpty = parts.some((part) =>
    part.kind === 'listed' ? part.entries.length > 0 : part.kind === 'sampled' && part.nonEmpty,
  );
  const joined = sampled(samples.reduce(either), nonEmpty);
  // A member that is surely there keeps the whole unknown, even beside members that are not listed.
  const sure = derivedFrom(lists);
  return sure.kind === 'unknown' ? { ...joined, doubt: sure } : joined;
}

function flatten([value]: readonly Value[]): Value | undefined {
  const leaves = (part: Value): Value[] => listed(part)?.flatMap(leaves) ?? [part];
  const items = value?.kind === 'list' ? leaves(value) : undefined;
  // A leaf that is not spelled out may itself be a list.
  return items?.every(({ kind }) => kind === 'constant' || kind === 'mapping') ? list(items) : undefined;
}

function merge(maps: readonly Value[]): Value | undefined {
  const present = maps.filter((map) => !isNull(map));
  if (present.every((map) => map.kind === 'mapping')) {
    return mapping(
      new Map(present.flatMap((map) => [...fieldsOf(map)])),
      present.findLast(({ others }) => others)?.others,
    );
  }
  if (present.some(isDoubt) || !present.some(doubtOf)) return undefined;
  // A map that only Terraform has may replace the fields before it, and add any other.
  let fields = new Map<string, Value>();
  let others: Value = OPAQUE;
  for (const map of present) {
    const sample = map.kind === 'mapping' ? undefined : member(map, OPAQUE);
    if (sample && doubtOf(sample)) return undefined;
    if (sample) others = either(others, sample);
    fields = new Map(
      map.kind === 'mapping'
        ? [...fields, ...fieldsOf(map)]
        : [...fields].map(([name, field]) => [name, either(field, OPAQUE)]),
    );
  }
  return mapping(fields, () => others);
}

function lookup([map = OPAQUE, key = OPAQUE, fallback]: readonly Value[]): Value {
  const found = member(map, key);
  if (!fallback || isNull(map)) return found;
  if (isDoubt(found) && found.fails) return fallback;
  return isDoubt(map) || isDoubt(key) || (map.kind === 'mapping' && key.kind === 'constant')
    ? found
    : either(found, fallback);
}

function firstUsable(isEmpty: (value: Value) => boolean): Implementation {
  return (args) => {
    const usable = args.filter((value) => !isNull(value) && !isEmpty(value));
    const mayBeEmpty = (value: Value): boolean =>
      value.kind === 'opaque' || (value.kind === 'sampled' && !value.nonEmpty);
    const firstSure = usable.findIndex((value) => !mayBeEmpty(value));
    return usable.length
      ? usable.slice(0, firstSure < 0 ? undefined : firstSure + 1).reduce(either)
      : failure('every argument is empty');
  };
}

function element([values = OPAQUE, index = OPAQUE]: readonly Value[]): Value {
  const [position, size] = [numberOf(index), listed(values)?.length];
  return member(values, position !== undefined && size ? constant(((position % size) + size) % size) : index);
}

function one([values = OPAQUE]: readonly Value[]): Value | undefined {
  if (values.kind === 'sampled') return values.nonEmpty ? member(values, OPAQUE) : either(member(values, OPAQUE), NULL);
  const items = listed(values);
  return items && items.length < 2 ? (items[0] ?? NULL) : undefined;
}

function contains([values = OPAQUE, wanted = OPAQUE]: readonly Value[]): Value {
  const [items, plain] = [listed(values)?.map(plainValue), plainValue(wanted)];
  if (items?.length === 0) return constant(false);
  if (plain !== undefined && items?.some((item) => samePlain(item, plain))) return constant(true);
  return plain !== undefined && items?.every((item) => item !== undefined) ? constant(false) : testOf([values, wanted]);
}

function zipmap([keys, values]: readonly Value[]): Value | undefined {
  const [names, items] = [listed(keys), listed(values)];
  return names && items && objectOf(names.map((name, i) => [name, items[i] ?? NULL]));
}

function slice([values, from, to]: readonly Value[]): Value | undefined {
  const [items, start, end] = [listed(values), numberOf(from), numberOf(to)];
  return items && start !== undefined && end !== undefined ? list(items.slice(start, end)) : undefined;
}

/** For a search that ends at its first hit, so that unknown members beyond it do not matter. */
function search(
  items: readonly Value[],
  isHit: (item: Value) => boolean,
  result: (at: number) => Value,
): Value | undefined {
  const firstDoubt = items.findIndex(isDoubt);
  const [seen, doubt] = [items.slice(0, firstDoubt < 0 ? undefined : firstDoubt), worstOf(items)];
  if (seen.some(isHit)) return result(seen.findIndex(isHit));
  return doubt?.kind === 'unknown' && seen.some(({ kind }) => kind === 'opaque')
    ? undecided(`${doubt.why}, but a value that only Terraform has may settle the answer without it`, doubt)
    : undefined;
}

const allTrue: Implementation = ([values]) =>
  search(
    listed(values) ?? [],
    (item) => truthOf(item) === false,
    () => constant(false),
  );

const anyTrue: Implementation = ([values]) =>
  search(
    (listed(values) ?? []).toSorted((a, b) => Number(isDoubt(a)) - Number(isDoubt(b))),
    (item) => truthOf(item) === true,
    () => constant(true),
  );

function indexOf([values, wanted = OPAQUE]: readonly Value[]): Value | undefined {
  const items = listed(values) ?? [];
  const isHit = (item: Value): boolean => item.kind === 'constant' && item.value === plainValue(wanted);
  return search(items, isHit, (at) =>
    items.slice(0, at).every(({ kind }) => kind === 'constant') ? constant(at) : OPAQUE,
  );
}

function toList([value]: readonly Value[]): Value | undefined {
  if (value?.kind !== 'list') return value;
  // Unknown members of a set have no place in its order.
  return value.form === 'set' && value.doubt && value.items.length > 1
    ? derivedFrom([value], 'bounds')
    : list(itemsOf(value));
}

function reverse([value]: readonly Value[]): Value | undefined {
  const items = listed(value);
  return items ? list(items.toReversed()) : value;
}

/** Functions that keep known members known. */
export const COLLECTION_FUNCTIONS = new Map<string, Implementation>(
  Object.entries({
    length,
    concat,
    flatten,
    merge,
    lookup,
    element,
    one,
    contains,
    zipmap,
    slice,
    keys: project(0),
    values: project(1),
    coalesce: firstUsable((value) => stringOf(value) === ''),
    coalescelist: firstUsable((value) => listed(value)?.length === 0),
    reverse,
    tolist: toList,
    alltrue: allTrue,
    anytrue: anyTrue,
    index: indexOf,
    ephemeralasnull: unchanged,
    toset: ([value]) => value && toSet(value),
    tomap: unchanged,
    sensitive: unchanged,
    nonsensitive: unchanged,
  } satisfies Record<string, Implementation>),
);
