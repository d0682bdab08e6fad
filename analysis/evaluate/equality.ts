import { coarsely, derivedFrom, qualified, testOf } from './doubts.js';
import { compareNumbers } from './numbers.js';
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

function all(verdicts: readonly Equality[]): Equality {
  if (verdicts.includes(false)) return false;
  return verdicts.includes(undefined) ? undefined : true;
}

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
  return doubt.mayBeNull ? derivedFrom([doubt]) : constant(false);
}

export function equals(left: Value, right: Value): Value {
  if (isNull(left) || isNull(right)) {
    const other = isNull(left) ? right : left;
    if (isContainer(other)) return constant(false);
    if (other.kind === 'unknown') return isNullWhenUnknown(other);
  }
  const isKnown = (value: Value): boolean => isSpelledOut(value) || (isContainer(value) && !value.doubt);
  if (!isKnown(left) || !isKnown(right)) return testOf([left, right]);
  const verdict = isSame(left, right);
  return verdict === undefined ? coarsely(derivedFrom([left, right])) : constant(verdict);
}
