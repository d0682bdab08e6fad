import type { BinaryOperator } from '../../parser/index.js';
import {
  constant,
  derivedFrom,
  isDoubt,
  isNull,
  numberOf,
  plainValue,
  truthOf,
  undecided,
  worstOf,
  type Plain,
  type Value,
} from './value.js';

const NUMERIC: Partial<Record<BinaryOperator, (a: number, b: number) => number | boolean>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

export function samePlain(a: Plain | undefined, b: Plain | undefined): boolean {
  const spell = (plain: Plain | undefined): string =>
    JSON.stringify(plain, (_, part: unknown) => (part instanceof Map ? { fields: [...part].sort() } : part));
  return a === b || (typeof a === 'object' && typeof b === 'object' && spell(a) === spell(b));
}

/** A test of values that are not all constants. */
export function testOf(operands: readonly Value[]): Value {
  const doubt = worstOf(operands);
  if (doubt?.kind !== 'unknown' || operands.some((operand) => operand.kind === 'unknown' && !operand.hint))
    return derivedFrom(operands);
  return undecided(`${doubt.why}, though Terraform may know enough about it for this test`, doubt);
}

/** Terraform's numbers are more exact than these, and it may have made a number a string to match its neighbours. */
function isTooCloseToCall(a: Plain, b: Plain): boolean {
  if (typeof a === 'number' && typeof b === 'number')
    return Math.abs(a - b) < 1e-9 && (a !== b || Math.abs(a) > Number.MAX_SAFE_INTEGER);
  return typeof a !== typeof b && typeof a !== 'object' && typeof b !== 'object' && String(a) === String(b);
}

function equals(left: Value, right: Value): Value {
  const other = isNull(left) ? right : isNull(right) ? left : undefined;
  if (other && 'size' in other) return constant(false);
  if (other?.kind === 'unknown') {
    return {
      ...undecided(`${other.why}, and only the provider knows whether it promises a value that is not null`, other),
      likely: !other.hint,
    };
  }
  const [a, b] = [plainValue(left), plainValue(right)];
  if (a === undefined || b === undefined) return testOf([left, right]);
  if (isTooCloseToCall(a, b)) return derivedFrom([]);
  // Equal members do not make a list equal to a tuple, and types are not tracked.
  return samePlain(a, b) && typeof a === 'object' && a !== null ? derivedFrom([]) : constant(a === b);
}

function logical(decisive: boolean, left: Value, right: Value): Value {
  const [a, b] = [truthOf(left), truthOf(right)];
  if (a === decisive || b === decisive) return constant(decisive);
  if (a !== undefined) return right;
  if (b !== undefined) return left;
  const doubt = worstOf([left, right]);
  if (doubt?.kind !== 'unknown' || left.kind === right.kind) return derivedFrom([left, right]);
  return undecided(`${doubt.why}, but a value that only Terraform has may settle the condition without it`, doubt);
}

export function applyUnary(operator: '!' | '-', operand: Value): Value {
  const known = operator === '!' ? truthOf(operand) : numberOf(operand);
  return known === undefined ? derivedFrom([operand]) : constant(typeof known === 'boolean' ? !known : -known);
}

export function applyBinary(operator: BinaryOperator, left: Value, right: Value): Value {
  if (operator === '&&' || operator === '||') return logical(operator === '||', left, right);
  if (operator === '==') return equals(left, right);
  if (operator === '!=') return applyUnary('!', equals(left, right));
  const [a, b] = [numberOf(left), numberOf(right)];
  const result = a !== undefined && b !== undefined ? NUMERIC[operator]?.(a, b) : undefined;
  if (result !== undefined) return constant(result);
  if (/[<>]/.test(operator)) return testOf([left, right]);
  return derivedFrom(
    [left, right],
    [left, right].some((operand) => isDoubt(operand) && operand.hint) ? 'bounds' : undefined,
  );
}
