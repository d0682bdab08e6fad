import {
  itemsOf,
  list,
  mapFields,
  mapping,
  reachThrough,
  restOf,
  sampled,
  sortedFields,
  takenFrom,
} from './containers.js';
import {
  coarsely,
  deciderIn,
  derivedFrom,
  doubtOf,
  failure,
  hiddenAmong,
  passedOn,
  qualified,
  worstOf,
} from './doubts.js';
import { fits, judged } from './fitting.js';
import { numberOf, stringOf } from './plain.js';
import { markedLike, quotableText } from './sensitivity.js';
import { DYNAMIC, loosenedType, mayBeRefused, memberOfUnknown, sharedType, typed, typeOfAnyMember } from './typing.js';
import {
  constant,
  isDoubt,
  isNull,
  OPAQUE,
  sizeOf,
  type Doubt,
  type List,
  type Mapping,
  type Opaque,
  type Value,
} from './value.js';

export type Members =
  | { readonly kind: 'listed'; readonly entries: readonly (readonly [key: Value, value: Value])[] }
  | { readonly kind: 'sampled'; readonly sample: Value; readonly nonEmpty: boolean; readonly decider?: Opaque }
  | { readonly kind: 'blocked'; readonly doubt: Doubt };

/** What is left of a doubt when only part of the value is looked at. */
export function lookInside(doubt: Doubt): Doubt {
  if (doubt.kind === 'fresh') return coarsely(doubt);
  return doubt.hint === 'shape' ? qualified(doubt, 'part-may-be-known') : passedOn(doubt);
}

const haveSameNames = (a: Mapping, b: Mapping): boolean =>
  a.fields.size === b.fields.size && [...a.fields.keys()].every((name) => b.fields.has(name));

function eitherMapping(a: Mapping, b: Mapping, decider: Opaque | undefined): Value {
  const choose = (name: string): Value => either(member(a, constant(name)), member(b, constant(name)), decider);
  const [first, second] = [restOf(a), restOf(b)];
  const sample = first && second ? either(first.sample, second.sample, decider) : (first ?? second)?.sample;
  const fields = mapFields(a.fields, (_, name) => choose(name));
  return mapping(fields, undefined, sample && { get: choose, sample, reach: reachThrough([first, second]) });
}

function eitherList(a: List, b: List, decider: Opaque | undefined): Value {
  const [left, right] = [itemsOf(a), itemsOf(b)];
  const isSet = a.form === 'set' || b.form === 'set';
  if (left.length === right.length && !isSet)
    return list(left.map((item, i) => either(item, right[i] ?? item, decider)));
  if (!left.length && !right.length) return a;
  return sampled(anyOf([...left, ...right], decider), left.length > 0 && right.length > 0, decider);
}

/** One of two values, chosen by `decider`, which Terraform knows and the source does not show. */
export function either(a: Value, b: Value, decider?: Opaque): Value {
  if (a === b || (a.kind === 'constant' && b.kind === 'constant' && a.value === b.value)) return a;
  const [first, second] = [doubtOf(a), doubtOf(b)];
  // Only a branch that works can be the one taken by a plan that succeeds.
  if (first?.fails) return b;
  if (second?.fails) return a;
  if (a.kind === 'mapping' && b.kind === 'mapping' && haveSameNames(a, b)) return eitherMapping(a, b, decider);
  const doubt = worstOf([a, b]);
  if (a.kind === 'list' && b.kind === 'list' && !(doubt && a.form === 'set')) return eitherList(a, b, decider);
  if (!doubt) return decider ?? hiddenAmong([a, b]) ?? OPAQUE;
  if (first?.kind !== second?.kind) return qualified(doubt, 'may-be-unused', decider);
  if (!isDoubt(a) || !isDoubt(b)) return passedOn(doubt, 'shape');
  return typed(passedOn(doubt, a.hint ?? b.hint), sharedType(a.type, b.type));
}

/** A value that stands for each of these. */
export function anyOf(values: readonly Value[], decider?: Opaque): Value {
  return values.length ? values.reduce((a, b) => either(a, b, decider)) : OPAQUE;
}

/** What iterating over the value yields. Above `most` members, one sample stands for all. */
export function membersOf(value: Value, most: number): Members {
  switch (value.kind) {
    case 'opaque':
      return { kind: 'sampled', sample: value, nonEmpty: false, decider: value };
    case 'fresh':
      return { kind: 'sampled', sample: coarsely(value), nonEmpty: false, decider: deciderIn(value) };
    case 'unknown':
    case 'undecided':
      return { kind: 'blocked', doubt: lookInside(value) };
    case 'constant':
      return { kind: 'blocked', doubt: failure('not-a-collection') };
    case 'sampled': {
      const { sample, nonEmpty, hidden } = value;
      return { kind: 'sampled', sample: takenFrom(value, sample), nonEmpty, decider: hidden };
    }
    case 'list':
    case 'mapping':
      return listedMembers(value, most);
  }
}

function listedMembers(value: List | Mapping, most: number): Members {
  const entries =
    value.kind === 'list'
      ? itemsOf(value).map((item, i) => [value.form === 'set' ? item : constant(i), item] as const)
      : sortedFields(value).map(([name, field]) => [markedLike(value, constant(name)), field] as const);
  const rest = value.kind === 'mapping' ? restOf(value) : undefined;
  if (entries.length <= Math.max(most, 1) && !rest) return { kind: 'listed', entries };
  const items = entries.map(([, item]) => item);
  return { kind: 'sampled', sample: anyOf(rest ? [...items, rest.sample] : items), nonEmpty: true };
}

function memberOfDoubt(collection: Doubt, key: Value): Value {
  if (collection.fails) return collection;
  if (collection.member && key.kind !== 'unknown') return { ...collection.member, trail: collection.trail };
  if (collection.kind !== 'unknown') return key.kind === 'unknown' ? passedOn(key) : lookInside(collection);
  if (collection.hint === 'shape' && key.kind !== 'unknown') return lookInside(collection);
  return memberOfUnknown(collection, key) ?? failure('no-members');
}

function memberByUnknown(collection: Value, key: Doubt): Value {
  if (collection.kind === 'list' && collection.form === 'set') return failure('no-members');
  const hasChoice = collection.kind !== 'opaque' && sizeOf(collection) > 1;
  const chosen = passedOn(key, hasChoice ? 'bounds' : undefined);
  const result = typed(chosen, typeOfAnyMember(collection));
  return fits(key, collection.kind === 'list' ? 'number' : 'text') ? result : mayBeRefused(result);
}

function anyMember(collection: Value, key: Value): Value {
  const members = membersOf(collection, Infinity);
  if (members.kind === 'blocked') return members.doubt;
  if (members.kind === 'sampled') return members.sample;
  const items = members.entries.map(([, item]) => item);
  return items.length ? anyOf(items, key.kind === 'opaque' ? key : undefined) : failure('no-such-member');
}

/** `collection[key]`, or `collection.key`. */
export function member(collection: Value, key: Value): Value {
  if (isDoubt(collection)) return memberOfDoubt(collection, key);
  if (collection.kind === 'constant' || isNull(key)) return failure('no-members');
  if (isDoubt(key)) return key.kind === 'unknown' ? memberByUnknown(collection, key) : coarsely(passedOn(key));
  if (collection.kind === 'opaque') return collection;
  const name = stringOf(key);
  if (collection.kind === 'sampled' || name === undefined) return anyMember(collection, key);
  if (collection.kind === 'list' && collection.form === 'set') return failure('no-members');
  const found =
    collection.kind === 'list'
      ? collection.items[numberOf(key) ?? -1]
      : (collection.fields.get(name) ?? collection.rest?.get(name));
  return found ? markedLike(key, takenFrom(collection, found)) : failure('no-such-member', quotableText(key));
}

function objectInDoubt(entries: readonly (readonly [key: Value, value: Value])[]): Value {
  const keys = entries.map(([key]) => key);
  if (!keys.some(({ kind }) => kind === 'unknown')) return derivedFrom(entries.flat(), 'shape');
  return judged(derivedFrom(entries.flat()), keys, { demand: 'text', type: DYNAMIC, fault: 'not-a-string' });
}

/** An object from evaluated keys. One key that is not a constant hides the whole shape. */
export function objectOf(entries: readonly (readonly [key: Value, value: Value])[]): Value {
  const fields = new Map<string, Value>();
  for (const [key, value] of entries) {
    const name = stringOf(key);
    if (isNull(key)) return failure('null-in-string');
    if (name === undefined) return objectInDoubt(entries);
    fields.set(name, value);
  }
  return mapping(fields, 'object');
}

/** The value as a conversion to another's type may leave it: its tuples may be lists, and its objects maps. */
export function loosened(value: Value): Value {
  if (value.kind === 'unknown') return typed(value, loosenedType(value.type));
  if (value.kind === 'list' && value.form === 'tuple')
    return { ...value, form: 'sequence', items: value.items.map(loosened) };
  if (value.kind === 'mapping' && value.form === 'object' && !value.rest)
    return { ...value, form: undefined, fields: mapFields(value.fields, loosened) };
  return value;
}
