import { derivedFrom, doubtOf, hiddenAmong, qualified, through, worstOf } from './doubts.js';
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
  return { kind: 'list', items, form, doubt: worstOf(items), hidden: hiddenAmong(items), size };
}

export function mapping(fields: ReadonlyMap<string, Value>, form?: Mapping['form'], rest?: Rest): Value {
  const members = rest ? [rest.sample, ...fields.values()] : [...fields.values()];
  const size = sizeOf(members);
  if (size > LARGEST_CONTAINER) return derivedFrom(members, 'shape');
  const hidden = hiddenAmong(members) ?? (rest && OPAQUE);
  return { kind: 'mapping', fields, form, rest, doubt: worstOf(members), hidden, size };
}

/** `decider` is what the number of members depends on. */
export function sampled(sample: Value, nonEmpty: boolean, decider?: Opaque): Sampled {
  const inner = doubtOf(sample);
  const mayBeAbsent = inner && !nonEmpty && inner.kind !== 'undecided';
  const doubt = mayBeAbsent ? qualified(inner, 'may-be-empty', decider) : inner;
  const hidden = decider ?? hiddenIn(sample) ?? OPAQUE;
  return { kind: 'sampled', sample, nonEmpty, doubt, hidden, size: sizeOf([sample]) };
}

export function itemsOf({ items, via }: List): readonly Value[] {
  return via ? items.map((item) => through(item, via)) : items;
}

export function fieldsOf({ fields, via }: Mapping): ReadonlyMap<string, Value> {
  return via ? new Map([...fields].map(([name, field]) => [name, through(field, via)])) : fields;
}

export function restOf({ rest, via }: Mapping): Rest | undefined {
  if (!rest || !via) return rest;
  const get = (name: string): Value | undefined => {
    const found = rest.get(name);
    return found && through(found, via);
  };
  return { get, sample: through(rest.sample, via) };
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
