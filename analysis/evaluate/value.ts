import type { Primitive } from '../../parser/index.js';
import type { Cause } from './cause.js';
import type { Trail } from './trail.js';

/** A number as Terraform holds it, with a positive denominator. */
export type Fraction = readonly [numerator: bigint, denominator: bigint];

export interface Constant {
  readonly kind: 'constant';
  readonly value: Primitive;
  /** For a number that `value` only comes near to. */
  readonly exact?: Fraction;
  /** It is sensitive, or made from something that is, so no message may quote it. */
  readonly isSensitive?: boolean;
}

/**
 * What Terraform knows of an unknown value's type. A part that is left out cannot be told here. `dynamic` is a type that
 * Terraform does not know either, and `unsized` is that or a list, set or map.
 */
export type KnownType =
  | { readonly kind: 'string' | 'dynamic' | 'unsized' }
  | { readonly kind: 'number' | 'bool'; readonly mayBeText?: boolean }
  | { readonly kind: 'list' | 'set' | 'map'; readonly element?: KnownType | undefined }
  | { readonly kind: 'tuple'; readonly elements: readonly (KnownType | undefined)[] }
  | { readonly kind: 'object'; readonly fields: ReadonlyMap<string, { readonly type: KnownType | undefined }> };

/** Known to Terraform at plan time, but not from the source alone. */
export interface Opaque {
  readonly kind: 'opaque';
  readonly cause?: Cause;
  /** The new value that decides it, so that it may not be what the state has. */
  readonly follows?: Doubt;
}

/**
 * `unknown`: Terraform shows "(known after apply)". `undecided`: it may or may not. `fresh`: known, but not what the
 * state has.
 */
export interface Doubt {
  readonly kind: 'unknown' | 'undecided' | 'fresh';
  readonly cause: Cause;
  readonly trail?: Trail | undefined;
  /** The deferred data sources that it comes from. */
  readonly reads?: ReadonlySet<string> | undefined;
  /** What Terraform may still know about an unknown value, which makes a test of that undecided. */
  readonly hint?: 'bounds' | 'shape' | undefined;
  /** Of an unknown value. Undefined where it cannot be told. */
  readonly type?: KnownType | undefined;
  /** Unknown, unless Terraform sees from the types that the expression raises an error. */
  readonly mayFail?: boolean | undefined;
  /** Whether Terraform takes an unknown value to be possibly null. Undefined where that cannot be told. */
  readonly mayBeNull?: boolean | undefined;
  /** Undecided between an empty list and an unknown one: what reading a member then gives. */
  readonly member?: Doubt | undefined;
  /** Fresh, but cut down to something like the date, which may be as it was. */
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
  /** The first part that only Terraform has. */
  readonly hidden: Opaque | undefined;
  /** How many values it holds at any depth, counting itself. */
  readonly size: number;
  /** The same, with long text counting for more. */
  readonly weight: number;
  /** How many containers are nested here, counting itself. */
  readonly depth: number;
  /** The way that the container came, added to a member's trail only when the member is taken out. */
  readonly via?: Trail | undefined;
  /** Some part of it is sensitive. Its keys, and each member that is taken out, then count as that too. */
  readonly isSensitive?: boolean;
}

export interface List extends Container {
  readonly kind: 'list';
  readonly items: readonly Value[];
  /** A `sequence` is a tuple or a list. */
  readonly form: 'tuple' | 'list' | 'sequence' | 'set' | 'blocks';
}

/** The attributes of an object that are not listed. */
export interface Rest {
  /** Undefined for an attribute that surely does not exist. */
  readonly get: (name: string) => Value | undefined;
  /** Stands for any of them. */
  readonly sample: Value;
  /** How many other objects `get` asks in turn. */
  readonly reach?: number;
}

export interface Mapping extends Container {
  readonly kind: 'mapping';
  readonly fields: ReadonlyMap<string, Value>;
  /** Undefined when it may be either. */
  readonly form: 'object' | 'map' | undefined;
  readonly rest: Rest | undefined;
}

/** A collection that is too big to list, or whose size only Terraform knows. `sample` stands for each member. */
export interface Sampled extends Container {
  readonly kind: 'sampled';
  readonly sample: Value;
  readonly nonEmpty: boolean;
  readonly hidden: Opaque;
}

export type Value = Constant | Opaque | Doubt | List | Mapping | Sampled;

export const OPAQUE: Opaque = { kind: 'opaque' };
export const TOO_LARGE_TO_KEEP: Opaque = { kind: 'opaque', cause: { kind: 'too-large' } };
export const NULL: Constant = { kind: 'constant', value: null };

export const LONGEST_STRING = 250_000;
export const LARGEST_CONTAINER = 20_000;
/** What goes through a value recurses, so this bounds the call stack. */
export const DEEPEST_CONTAINER = 200;
export const CHARACTERS_PER_MEMBER = 16;

/** Further from 1 than this, a number has lost digits, or all of its value. */
const WIDEST_NUMBER = 1e300;

export function isInRange(number: number): boolean {
  const magnitude = Math.abs(number);
  return magnitude === 0 || (magnitude <= WIDEST_NUMBER && magnitude >= 1 / WIDEST_NUMBER);
}

export function constant(value: Primitive): Value {
  if (typeof value === 'string' && value.length > LONGEST_STRING) return TOO_LARGE_TO_KEEP;
  return typeof value === 'number' && !isInRange(value) ? TOO_LARGE_TO_KEEP : { kind: 'constant', value };
}

export function opaque(cause: Cause): Opaque {
  return { kind: 'opaque', cause };
}

export function isDoubt(value: Value): value is Doubt {
  return value.kind === 'unknown' || value.kind === 'undecided' || value.kind === 'fresh';
}

export function isNull(value: Value): boolean {
  return value.kind === 'constant' && value.value === null;
}

export function isContainer(value: Value): value is List | Mapping | Sampled {
  return value.kind === 'list' || value.kind === 'mapping' || value.kind === 'sampled';
}

/** The first part of the value that only Terraform has. */
export function hiddenIn(value: Value): Opaque | undefined {
  if (value.kind === 'opaque') return value;
  return isContainer(value) ? value.hidden : undefined;
}

/** Whether every part of it is a constant. */
export function isSpelledOut(value: Value): boolean {
  return value.kind === 'constant' || (isContainer(value) && !value.doubt && !value.hidden);
}

export const sizeOf = (value: Value): number => (isContainer(value) ? value.size : 1);

export function weightOf(value: Value): number {
  if (isContainer(value)) return value.weight;
  const isText = value.kind === 'constant' && typeof value.value === 'string';
  return isText ? 1 + value.value.length / CHARACTERS_PER_MEMBER : 1;
}
