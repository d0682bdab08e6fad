import { doubtOf, hiddenAmong, passedOn, qualified, through, worstOf } from './doubts.js';
import { isSensitive, markedLike } from './sensitivity.js';
import {
  CHARACTERS_PER_MEMBER,
  DEEPEST_CONTAINER,
  hiddenIn,
  isContainer,
  LARGEST_CONTAINER,
  OPAQUE,
  sizeOf,
  TOO_LARGE_TO_KEEP,
  weightOf,
  type List,
  type Mapping,
  type Opaque,
  type Rest,
  type Sampled,
  type Value,
} from './value.js';

/** A chain of objects whose unlisted attributes each come from the one before ends here. */
const LONGEST_REACH = 200;

type Extent = Pick<List, 'size' | 'weight' | 'depth'>;

function extentOf(members: readonly Value[]): Extent {
  let size = 1;
  let weight = 1;
  let depth = 1;
  for (const member of members) {
    size += sizeOf(member);
    weight += weightOf(member);
    if (isContainer(member)) depth = Math.max(depth, member.depth + 1);
  }
  return { size, weight, depth };
}

const isTooLarge = ({ size, depth }: Extent): boolean => size > LARGEST_CONTAINER || depth > DEEPEST_CONTAINER;

/** What is left of a container that is too large to keep. */
function summaryOf(members: readonly Value[]): Value {
  const doubt = worstOf(members);
  return doubt ? passedOn(doubt, 'shape') : TOO_LARGE_TO_KEEP;
}

export function list(items: readonly Value[], form: List['form'] = 'sequence'): Value {
  const extent = extentOf(items);
  if (isTooLarge(extent)) return summaryOf(items);
  const { size, weight, depth } = extent;
  const doubt = worstOf(items);
  const hidden = hiddenAmong(items);
  return { kind: 'list', items, form, doubt, hidden, size, weight, depth, isSensitive: items.some(isSensitive) };
}

export function mapping(fields: ReadonlyMap<string, Value>, form?: Mapping['form'], rest?: Rest): Value {
  const members = rest ? [rest.sample, ...fields.values()] : [...fields.values()];
  const extent = extentOf(members);
  if (isTooLarge(extent) || (rest?.reach ?? 0) > LONGEST_REACH) return summaryOf(members);
  let { weight } = extent;
  for (const name of fields.keys()) weight += name.length / CHARACTERS_PER_MEMBER;
  return {
    kind: 'mapping',
    fields,
    form,
    rest,
    doubt: worstOf(members),
    hidden: hiddenAmong(members) ?? (rest && OPAQUE),
    size: extent.size,
    weight,
    depth: extent.depth,
    isSensitive: members.some(isSensitive),
  };
}

/** `decider` is what the number of members depends on. */
export function sampled(sample: Value, nonEmpty: boolean, decider?: Opaque): Sampled {
  const extent = extentOf([sample]);
  if (isTooLarge(extent)) return sampled(summaryOf([sample]), nonEmpty, decider);
  const inner = doubtOf(sample);
  const mayBeAbsent = inner && !nonEmpty && inner.kind !== 'undecided';
  const doubt = mayBeAbsent ? qualified(inner, 'may-be-empty', decider) : (inner ?? decider?.follows);
  const hidden = decider ?? hiddenIn(sample) ?? OPAQUE;
  return { kind: 'sampled', sample, nonEmpty, doubt, hidden, ...extent, isSensitive: isSensitive(sample) };
}

/** The reach of a `get` that asks each of these. */
export function reachThrough(rests: readonly (Rest | undefined)[]): number {
  return rests.reduce((sum, rest) => sum + (rest ? 1 + (rest.reach ?? 0) : 0), 0);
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
  return { get, sample: takenFrom(value, rest.sample), reach: reachThrough([rest]) };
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
  return [...fieldsOf(value)].sort((a, b) => compareText(a[0], b[0]));
}

/** How many members are listed at its top. */
export function breadthOf(value: Value): number {
  if (value.kind === 'list') return value.items.length;
  return value.kind === 'mapping' ? value.fields.size : 1;
}
