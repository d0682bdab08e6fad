import { derivedFrom, doubtOf, hiddenAmong, qualified, through, worstOf } from './doubts.js';
import { isSensitive, markedLike } from './sensitivity.js';
import {
  hiddenIn,
  isContainer,
  LARGEST_CONTAINER,
  OPAQUE,
  type List,
  type Mapping,
  type Opaque,
  type Rest,
  type Sampled,
  type Value,
} from './value.js';

function sizeOf(members: readonly Value[]): number {
  let size = 1;
  for (const member of members) size += isContainer(member) ? member.size : 1;
  return size;
}

export function list(items: readonly Value[], form: List['form'] = 'sequence'): Value {
  const size = sizeOf(items);
  if (size > LARGEST_CONTAINER) return derivedFrom(items, 'shape');
  return {
    kind: 'list',
    items,
    form,
    doubt: worstOf(items),
    hidden: hiddenAmong(items),
    size,
    isSensitive: items.some(isSensitive),
  };
}

export function mapping(fields: ReadonlyMap<string, Value>, form?: Mapping['form'], rest?: Rest): Value {
  const members = rest ? [rest.sample, ...fields.values()] : [...fields.values()];
  const size = sizeOf(members);
  if (size > LARGEST_CONTAINER) return derivedFrom(members, 'shape');
  const hidden = hiddenAmong(members) ?? (rest && OPAQUE);
  return {
    kind: 'mapping',
    fields,
    form,
    rest,
    doubt: worstOf(members),
    hidden,
    size,
    isSensitive: members.some(isSensitive),
  };
}

/** `decider` is what the number of members depends on. */
export function sampled(sample: Value, nonEmpty: boolean, decider?: Opaque): Sampled {
  const inner = doubtOf(sample);
  const mayBeAbsent = inner && !nonEmpty && inner.kind !== 'undecided';
  const doubt = mayBeAbsent ? qualified(inner, 'may-be-empty', decider) : inner;
  const hidden = decider ?? hiddenIn(sample) ?? OPAQUE;
  return { kind: 'sampled', sample, nonEmpty, doubt, hidden, size: sizeOf([sample]), isSensitive: isSensitive(sample) };
}

/** A member as it is seen outside its container. */
export function takenFrom(container: List | Mapping | Sampled, member: Value): Value {
  return markedLike(container, through(member, container.via));
}

const changesMembers = (container: List | Mapping): boolean => container.via !== undefined || isSensitive(container);

export function itemsOf(value: List): readonly Value[] {
  return changesMembers(value) ? value.items.map((item) => takenFrom(value, item)) : value.items;
}

export function fieldsOf(value: Mapping): ReadonlyMap<string, Value> {
  return changesMembers(value) ? mapFields(value.fields, (field) => takenFrom(value, field)) : value.fields;
}

export function restOf(value: Mapping): Rest | undefined {
  const { rest } = value;
  if (!rest || !changesMembers(value)) return rest;
  const get = (name: string): Value | undefined => {
    const found = rest.get(name);
    return found && takenFrom(value, found);
  };
  return { get, sample: takenFrom(value, rest.sample) };
}

export function mapFields(
  fields: ReadonlyMap<string, Value>,
  change: (field: Value, name: string) => Value,
): Map<string, Value> {
  const changed = new Map<string, Value>();
  for (const [name, field] of fields) changed.set(name, change(field, name));
  return changed;
}

/** Terraform orders text by its bytes, and UTF-16 would put emoji before some other characters. */
export function compareText(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

/** In the order that Terraform iterates. */
export function sortedFields(value: Mapping): (readonly [string, Value])[] {
  return [...fieldsOf(value)].sort(([a], [b]) => compareText(a, b));
}
