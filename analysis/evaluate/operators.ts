import type { BinaryOperator } from '../../parser/index.js';
import { costOf, spend, tooLargeFor } from './budget.js';
import { coarsely, derivedFrom, failure, hiddenAmong, passedOn, qualified, testOf, worstOf } from './doubts.js';
import type { Meter } from './environment.js';
import { equals } from './equality.js';
import { judged } from './fitting.js';
import { calculate, compareNumbers, COST_OF_FRACTION } from './numbers.js';
import { numberOf, truthOf } from './plain.js';
import { BOOL, NUMBER } from './typing.js';
import { constant, isContainer, isDoubt, isNull, OPAQUE, type Value } from './value.js';

const COMPARISONS = {
  '<': (order: number) => order < 0,
  '<=': (order: number) => order <= 0,
  '>': (order: number) => order > 0,
  '>=': (order: number) => order >= 0,
};

const LOGIC = { demand: 'bool', type: BOOL, fault: 'not-a-condition' } as const;
const ARITHMETIC = { demand: 'number', type: NUMBER, fault: 'not-a-number' } as const;
const COMPARISON = { ...ARITHMETIC, type: BOOL };

const isComparison = (operator: string): operator is keyof typeof COMPARISONS => operator in COMPARISONS;
const showsItsType = (value: Value): boolean => value.kind === 'constant' || isContainer(value);

function logical(decisive: boolean, left: Value, right: Value): Value {
  const [a, b] = [truthOf(left), truthOf(right)];
  if (a === decisive || b === decisive) return constant(decisive);
  if (a !== undefined && b !== undefined) return constant(b);
  if ((a === undefined && showsItsType(left)) || (b === undefined && showsItsType(right)))
    return failure('not-a-condition');
  const open = a === undefined ? left : right;
  if (a !== undefined || b !== undefined) return open.kind === 'unknown' ? passedOn(open) : open;
  const doubt = worstOf([left, right]);
  if (doubt?.kind !== 'unknown' || left.kind === right.kind) return coarsely(derivedFrom([left, right]));
  return qualified(doubt, 'may-be-settled', hiddenAmong([left, right]));
}

export function applyUnary(operator: '!' | '-', operand: Value): Value {
  if (operator === '-') return applyBinary('-', constant(0), operand);
  const truth = truthOf(operand);
  if (truth !== undefined) return constant(!truth);
  return showsItsType(operand) ? failure('not-a-condition') : judged(derivedFrom([operand]), [operand], LOGIC);
}

function applyBinary(operator: BinaryOperator, left: Value, right: Value): Value {
  if (operator === '&&' || operator === '||')
    return judged(logical(operator === '||', left, right), [left, right], LOGIC);
  const failed = [left, right].find((operand) => isDoubt(operand) && operand.fails);
  if (failed) return failed;
  if (operator === '==') return equals(left, right);
  if (operator === '!=') return applyUnary('!', equals(left, right));
  const others = [left, right].filter((operand) => numberOf(operand) === undefined);
  if (others.some(showsItsType)) return failure('not-a-number');
  if (isComparison(operator)) {
    if (others.length) return judged(testOf([left, right]), others, COMPARISON);
    const order = compareNumbers(left, right);
    return order === undefined ? OPAQUE : constant(COMPARISONS[operator](order));
  }
  if (!others.length) return calculate(operator, left, right);
  const result = derivedFrom(others, others.some((operand) => isDoubt(operand) && operand.hint) ? 'bounds' : undefined);
  return judged(result, others, ARITHMETIC);
}

export function applyBinaryWithinBudget(meter: Meter, operator: BinaryOperator, left: Value, right: Value): Value {
  const operands = [left, right];
  const cost = operands.some(isNull) ? 0 : costOf(operands);
  if (!spend(meter, cost)) return tooLargeFor(operands);
  const result = applyBinary(operator, left, right);
  const hasFraction = [left, right, result].some((value) => !Number.isSafeInteger(numberOf(value) ?? 0));
  if (hasFraction) meter.fuel -= COST_OF_FRACTION;
  return result;
}
