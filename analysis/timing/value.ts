import type { Primitive } from '../../parser/index.js';
import { joinTrails, type Trail } from './trail.js';

export interface Constant {
  readonly kind: 'constant';
  readonly value: Primitive;
}

/** Known to Terraform at plan time, but not from the source alone. */
export interface Opaque {
  readonly kind: 'opaque';
}

/**
 * `unknown`: Terraform shows "(known after apply)". `undecided`: it may or may not. `fresh`: known, but different on
 * every plan.
 */
export interface Doubt {
  readonly kind: 'unknown' | 'undecided' | 'fresh';
  readonly why: string;
  readonly trail?: Trail | undefined;
  /** The deferred data sources that it comes from. */
  readonly reads?: ReadonlySet<string> | undefined;
  /** What Terraform may still know about an unknown value, which makes a test of that undecided. */
  readonly hint?: 'bounds' | 'shape' | 'type' | undefined;
  /** Fresh, but cut down to something like the date, which two plans may share. */
  readonly isCoarse?: boolean;
  /** Undecided, and made from a value that is surely unknown. */
  readonly hasUnknownPart?: boolean;
  /** The expression raises an error, which `try` would catch. */
  readonly fails?: boolean;
  /** Undecided, but unknown with nearly every provider. */
  readonly likely?: boolean;
}

interface Container {
  /** The worst doubt inside, not counting `via`. */
  readonly doubt: Doubt | undefined;
  readonly size: number;
  /** The way that the container came, added to a member's trail only when the member is taken out. */
  readonly via?: Trail | undefined;
}

export interface List extends Container {
  readonly kind: 'list';
  readonly items: readonly Value[];
  readonly form: 'list' | 'set' | 'blocks';
}

export interface Mapping extends Container {
  readonly kind: 'mapping';
  readonly fields: ReadonlyMap<string, Value>;
  /** For a resource, whose schema is not known: the value of any other attribute. */
  readonly others: ((name: string) => Value) | undefined;
}

/** A collection that is too big to list, or whose size only Terraform knows. `sample` stands for each member. */
export interface Sampled extends Container {
  readonly kind: 'sampled';
  readonly sample: Value;
  readonly nonEmpty: boolean;
}

export type Value = Constant | Opaque | Doubt | List | Mapping | Sampled;

export const OPAQUE: Opaque = { kind: 'opaque' };
export const NULL: Constant = { kind: 'constant', value: null };

const LONGEST_STRING = 4096;
const LARGEST_CONTAINER = 20_000;
const MOST_READS = 32;

export function constant(value: Primitive): Value {
  return typeof value === 'string' && value.length > LONGEST_STRING ? OPAQUE : { kind: 'constant', value };
}

export function undecided(why: string, source?: Doubt): Doubt {
  return {
    kind: 'undecided',
    why,
    trail: source?.trail,
    hasUnknownPart: source?.kind === 'unknown' || source?.hasUnknownPart,
  };
}

export function failure(what: string): Doubt {
  return { kind: 'undecided', why: `an expression fails (${what})`, fails: true };
}

export function isDoubt(value: Value): value is Doubt {
  return value.kind === 'unknown' || value.kind === 'undecided' || value.kind === 'fresh';
}

export function isNull(value: Value): boolean {
  return value.kind === 'constant' && value.value === null;
}

export function through<T extends Value>(value: T, trail: Trail | undefined): T {
  if (!trail || value.kind === 'constant' || value.kind === 'opaque') return value;
  if (isDoubt(value)) return { ...value, fails: false, trail: joinTrails(trail, value.trail) };
  return value.doubt ? { ...value, via: joinTrails(trail, value.via) } : value;
}

/** The worst doubt at any depth; undefined when the value is wholly known. */
export function doubtOf(value: Value): Doubt | undefined {
  if (value.kind === 'constant' || value.kind === 'opaque') return undefined;
  return isDoubt(value) ? value : value.doubt && through(value.doubt, value.via);
}

const severity = (doubt: Doubt): number =>
  doubt.fails ? 4 : doubt.kind === 'unknown' ? 3 : doubt.kind === 'undecided' ? 2 : doubt.isCoarse ? 0 : 1;

export function worstOf(values: Iterable<Value>): Doubt | undefined {
  let worst: Doubt | undefined;
  let reads: ReadonlySet<string> | undefined;
  for (const value of values) {
    const doubt = doubtOf(value);
    if (!doubt) continue;
    if (!worst || severity(doubt) > severity(worst)) worst = doubt;
    if (doubt.reads && doubt.reads !== reads && (reads?.size ?? 0) < MOST_READS)
      reads = reads ? new Set([...reads, ...doubt.reads]) : doubt.reads;
  }
  return worst && worst.reads !== reads ? { ...worst, reads } : worst;
}

/** The result of an operation that needs every part of its operands. */
export function derivedFrom(values: Iterable<Value>, hint?: Doubt['hint']): Value {
  const doubt = worstOf(values);
  return !doubt ? OPAQUE : doubt.hint === hint ? doubt : { ...doubt, hint };
}

function container<T extends List | Mapping>(
  members: readonly Value[],
  make: (doubt: Doubt | undefined, size: number) => T,
): Value {
  const size = members.reduce((sum, member) => sum + ('size' in member ? member.size : 1), 1);
  return size > LARGEST_CONTAINER ? derivedFrom(members, 'shape') : make(worstOf(members), size);
}

export function list(items: readonly Value[], form: List['form'] = 'list'): Value {
  return container<List>(items, (doubt, size) => ({ kind: 'list', items, form, doubt, size }));
}

export function mapping(fields: ReadonlyMap<string, Value>, others?: Mapping['others']): Value {
  return container<Mapping>([...fields.values()], (doubt, size) => ({ kind: 'mapping', fields, others, doubt, size }));
}

export function sampled(sample: Value, nonEmpty: boolean): Sampled {
  const inner = doubtOf(sample);
  const mayBeAbsent = inner && !nonEmpty && inner.kind !== 'undecided';
  const doubt = mayBeAbsent
    ? undecided(`${inner.why}, but a value that only Terraform has may leave the collection empty`, inner)
    : inner;
  return { kind: 'sampled', sample, nonEmpty, doubt, size: 1 + ('size' in sample ? sample.size : 1) };
}

export function itemsOf({ items, via }: List): readonly Value[] {
  return via ? items.map((item) => through(item, via)) : items;
}

export function fieldsOf({ fields, via }: Mapping): ReadonlyMap<string, Value> {
  return via ? new Map([...fields].map(([name, field]) => [name, through(field, via)])) : fields;
}

export type Plain = Primitive | readonly Plain[] | ReadonlyMap<string, Plain>;

/** The value as plain data, if every part of it is a constant. */
export function plainValue(value: Value): Plain | undefined {
  if (value.kind === 'constant') return value.value;
  if (value.kind === 'list' && !value.doubt) {
    const items = value.items.map(plainValue);
    return items.every((item) => item !== undefined) ? items : undefined;
  }
  if (value.kind !== 'mapping' || value.doubt || value.others) return undefined;
  const fields = new Map<string, Plain>();
  for (const [name, field] of value.fields) {
    const plain = plainValue(field);
    if (plain === undefined) return undefined;
    fields.set(name, plain);
  }
  return fields;
}

/** A constant as Terraform converts it to a string. */
export function stringOf(value: Value | undefined): string | undefined {
  return value?.kind === 'constant' && value.value !== null ? String(value.value) : undefined;
}

export function numberOf(value: Value | undefined): number | undefined {
  const number = Number(stringOf(value) || NaN);
  return Number.isFinite(number) ? number : undefined;
}

export function truthOf(value: Value): boolean | undefined {
  const text = stringOf(value);
  return text === 'true' ? true : text === 'false' ? false : undefined;
}
