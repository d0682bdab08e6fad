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
  numberOf,
  OPAQUE,
  sampled,
  stringOf,
  through,
  undecided,
  worstOf,
  type Doubt,
  type List,
  type Mapping,
  type Value,
} from './value.js';

export type Members =
  | { readonly kind: 'listed'; readonly entries: readonly (readonly [key: Value, value: Value])[] }
  | { readonly kind: 'sampled'; readonly sample: Value; readonly nonEmpty: boolean }
  | { readonly kind: 'blocked'; readonly doubt: Doubt };

/** What is left of a doubt when only part of the value is looked at. */
export function lookInside(doubt: Doubt): Doubt {
  if (doubt.hint !== 'shape') return doubt.hint ? { ...doubt, hint: undefined } : doubt;
  return undecided(`${doubt.why}, though Terraform may know the part that is used`, doubt);
}

/** One of two values, chosen by something that Terraform knows and the source does not show. */
export function either(a: Value, b: Value): Value {
  if (a === b || (a.kind === 'constant' && b.kind === 'constant' && a.value === b.value)) return a;
  const [first, second] = [doubtOf(a), doubtOf(b)];
  // Only a branch that works can be the one taken by a plan that succeeds.
  if (first?.fails) return b;
  if (second?.fails) return a;
  const doubt = worstOf([a, b]);
  if (!doubt) return OPAQUE;
  if (
    a.kind === 'mapping' &&
    b.kind === 'mapping' &&
    a.fields.size === b.fields.size &&
    [...a.fields.keys()].every((name) => b.fields.has(name))
  ) {
    const others = fieldsOf(b);
    const rest = (name: string): Value => either(member(a, constant(name)), member(b, constant(name)));
    return mapping(
      new Map([...fieldsOf(a)].map(([name, field]) => [name, either(field, others.get(name) ?? field)])),
      a.others && rest,
    );
  }
  if (a.kind === 'list' && b.kind === 'list' && a.form !== 'set') {
    const [left, right] = [itemsOf(a), itemsOf(b)];
    if (left.length === right.length) return list(left.map((item, i) => either(item, right[i] ?? item)));
    return sampled([...left, ...right].reduce(either), left.length > 0 && right.length > 0);
  }
  if (first?.kind === second?.kind)
    return isDoubt(a) && isDoubt(b) ? { ...doubt, hint: a.hint ?? b.hint } : { ...doubt, hint: 'shape' };
  if (doubt.kind === 'undecided') return undecided(doubt.why, doubt);
  return undecided(`${doubt.why}, but a value that only Terraform has decides whether it is used`, doubt);
}

/** What iterating over the value yields. Above `most` members, one sample stands for all. */
export function membersOf(value: Value, most: number): Members {
  switch (value.kind) {
    case 'opaque':
    case 'fresh':
      return { kind: 'sampled', sample: value, nonEmpty: false };
    case 'unknown':
    case 'undecided':
      return { kind: 'blocked', doubt: lookInside(value) };
    case 'constant':
      return { kind: 'blocked', doubt: failure('it iterates over something that is not a collection') };
    case 'sampled':
      return { kind: 'sampled', sample: through(value.sample, value.via), nonEmpty: value.nonEmpty };
    case 'list':
    case 'mapping':
      return listedMembers(value, most);
  }
}

function listedMembers(value: List | Mapping, most: number): Members {
  const entries =
    value.kind === 'list'
      ? itemsOf(value).map((item, i) => [value.form === 'set' ? item : constant(i), item] as const)
      : [...fieldsOf(value)]
          .sort(([a], [b]) => (a < b ? -1 : 1))
          .map(([name, field]) => [constant(name), field] as const);
  if (entries.length <= Math.max(most, 1) && !(value.kind === 'mapping' && value.others))
    return { kind: 'listed', entries };
  const items = entries.map(([, item]) => item);
  return { kind: 'sampled', sample: items.length ? items.reduce(either) : OPAQUE, nonEmpty: true };
}

/** `collection[key]`, or `collection.key`. */
export function member(collection: Value, key: Value): Value {
  if (isDoubt(collection)) return key.kind === 'unknown' ? key : lookInside(collection);
  if (collection.kind === 'constant' || isNull(key)) return failure('it reads from a value that has no members');
  if (isDoubt(key))
    return derivedFrom(
      [key],
      collection.kind === 'opaque' ? undefined : key.kind === 'unknown' && collection.size > 1 ? 'bounds' : undefined,
    );
  if (collection.kind === 'opaque') return OPAQUE;
  const name = stringOf(key);
  if (collection.kind === 'sampled' || name === undefined) {
    const members = membersOf(collection, 0);
    return members.kind === 'sampled'
      ? members.sample
      : members.kind === 'listed'
        ? (members.entries[0]?.[1] ?? failure('the collection is empty'))
        : members.doubt;
  }
  const found =
    collection.kind === 'list'
      ? collection.items[numberOf(key) ?? -1]
      : (collection.fields.get(name) ?? collection.others?.(name));
  return found ? through(found, collection.via) : failure(`there is no \`${name}\` to read`);
}

export function toSet(value: Value): Value {
  if (value.kind === 'sampled') return value.doubt ? derivedFrom([value]) : value;
  if (value.kind !== 'list') return isDoubt(value) && value.hint === 'shape' ? { ...value, hint: undefined } : value;
  const items = itemsOf(value);
  if (value.doubt || items.length < 2) return list(items, 'set');
  if (!items.every(({ kind }) => kind === 'constant')) return sampled(items.reduce(either), true);
  const distinct = new Map(items.map((item) => [stringOf(item) ?? '', item]));
  const numeric = items.every((item) => item.kind === 'constant' && typeof item.value === 'number');
  return list(
    [...distinct].sort(([a], [b]) => (numeric ? Number(a) - Number(b) : a < b ? -1 : 1)).map(([, item]) => item),
    'set',
  );
}
