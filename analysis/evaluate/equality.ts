import { coarsely, derivedFrom, qualified, testOf } from './doubts.js';
import { all } from './fitting.js';
import { compareNumbers } from './numbers.js';
import { BOOL, isPrimitive, typed, typeOf } from './typing.js';
import {
  constant,
  isContainer,
  isDoubt,
  isNull,
  isSpelledOut,
  OPAQUE,
  type Constant,
  type Doubt,
  type List,
  type Mapping,
  type Value,
} from './value.js';

/** Undefined when it cannot be told. */
type Equality = boolean | undefined;

function sameConstant(a: Constant, b: Constant): Equality {
  if (typeof a.value === 'string' && typeof b.value === 'string')
    return a.value === b.value || a.value.normalize() === b.value.normalize();
  if (typeof a.value !== 'number' || typeof b.value !== 'number') return a.value === b.value;
  const order = compareNumbers(a, b);
  return order === undefined ? undefined : order === 0;
}

const isSure = ({ form }: List | Mapping): boolean => form !== undefined && form !== 'sequence' && form !== 'blocks';

/** Equal members do not make a list equal to a tuple, nor an empty list of strings to one of numbers. */
function sameType(a: List | Mapping, b: List | Mapping, members: readonly Value[]): Equality {
  if (!isSure(a) || !isSure(b)) return undefined;
  if (a.form !== b.form) return false;
  const showsType = members.length > 0 || a.form === 'tuple' || a.form === 'object';
  return showsType && !members.some(isNull) ? true : undefined;
}

/** Whether two values are equal, as far as their known parts show it. */
export function isSame(a: Value, b: Value): Equality {
  if (a.kind === 'opaque' || b.kind === 'opaque' || isDoubt(a) || isDoubt(b)) return undefined;
  if (a.kind === 'constant' || b.kind === 'constant')
    return a.kind === 'constant' && b.kind === 'constant' && sameConstant(a, b);
  if (a.kind === 'sampled' || b.kind === 'sampled') return undefined;
  if (a.kind === 'list' && b.kind === 'list') {
    if (a.items.length !== b.items.length) return false;
    return all([sameType(a, b, a.items), ...a.items.map((item, i) => isSame(item, b.items[i] ?? OPAQUE))]);
  }
  if (a.kind !== 'mapping' || b.kind !== 'mapping') return false;
  if (a.rest || b.rest) return undefined;
  if (a.fields.size !== b.fields.size) return false;
  const fields = [...a.fields].map(([name, field]) => b.fields.has(name) && isSame(field, b.fields.get(name) ?? field));
  return all([sameType(a, b, [...a.fields.values()]), ...fields]);
}

function isNullWhenUnknown(doubt: Doubt): Value {
  if (doubt.mayBeNull === undefined) return qualified(doubt, 'may-be-promised');
  return doubt.mayBeNull ? typed(derivedFrom([doubt]), BOOL) : constant(false);
}

/** Whether an unknown value may equal one that is spelled out, going by their types. */
function mayEqual({ type }: Doubt, other: Value): Equality {
  if (!type) return undefined;
  if (type.kind === 'dynamic') return true;
  const own = typeOf(other);
  if (type.kind === 'unsized' || !own) return isPrimitive(type) ? false : undefined;
  if (own.kind === type.kind) return isPrimitive(type) || undefined;
  if ('mayBeText' in type && own.kind === 'string') return undefined;
  return isPrimitive(type) || ('element' in type && isPrimitive(type.element)) ? false : undefined;
}

function equalsInDoubt(left: Value, right: Value): Value {
  const [doubt, other] = left.kind === 'unknown' ? [left, right] : [right, left];
  const test = typed(testOf([left, right]), BOOL);
  if (doubt.kind !== 'unknown' || isDoubt(other) || other.kind === 'opaque') return test;
  const verdict = mayEqual(doubt, other);
  if (verdict === false) return constant(false);
  return verdict ? test : qualified(doubt, 'test-may-be-known');
}

export function equals(left: Value, right: Value): Value {
  if (isNull(left) || isNull(right)) {
    const other = isNull(left) ? right : left;
    if (isContainer(other)) return constant(false);
    if (other.kind === 'unknown') return isNullWhenUnknown(other);
  }
  const isKnown = (value: Value): boolean => isSpelledOut(value) || (isContainer(value) && !value.doubt);
  if (!isKnown(left) || !isKnown(right)) return equalsInDoubt(left, right);
  const verdict = isSame(left, right);
  return verdict === undefined ? coarsely(derivedFrom([left, right])) : constant(verdict);
}
