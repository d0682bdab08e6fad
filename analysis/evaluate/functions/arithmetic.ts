import { calculate, compareNumbers, roundTowards } from '../numbers.js';
import { hasAllDigits, numberOf } from '../plain.js';
import { constant, isSpelledOut, OPAQUE, type Value } from '../value.js';
import {
  fixed,
  integer,
  number,
  refused,
  text,
  type FunctionTable,
  type Implementation,
  type Result,
} from './signature.js';

const ZERO = constant(0);

/** These get values and not numbers, so that no digit is lost. */
function onNumbers(apply: (first: Value, rest: readonly Value[]) => Value): Implementation {
  return (args, context) => {
    if (!args.every(isSpelledOut)) return undefined;
    if (args.some((argument) => numberOf(argument) === undefined)) return refused(context);
    const [first, ...rest] = args.map((argument) => calculate('+', argument, ZERO));
    return first ? apply(first, rest) : refused(context);
  };
}

function extreme(direction: 1 | -1): Implementation {
  return onNumbers((first, rest) =>
    rest.reduce((best, next) => {
      const order = compareNumbers(next, best);
      if (order === undefined) return OPAQUE;
      return order * direction > 0 ? next : best;
    }, first),
  );
}

const sum = onNumbers((first, rest) => rest.reduce((total, next) => calculate('+', total, next), first));

/** Go's and JavaScript's floating point may differ in the last digit, so only a short result is trusted. */
function ifExact(result: number): Result {
  if (Number.isNaN(result)) return undefined;
  return hasAllDigits(result) && Number.isInteger(result * 1024) ? result : OPAQUE;
}

function parseInteger(digits: string, base: number): Result {
  if (base > 36 && base <= 62) return OPAQUE;
  const isDigit = (digit: string): boolean => !Number.isNaN(parseInt(digit, base));
  const unsigned = digits.replace(/^[+-]/, '');
  return base >= 2 && unsigned && [...unsigned].every(isDigit) ? ifExact(parseInt(digits, base)) : undefined;
}

export const ARITHMETIC_FUNCTIONS: FunctionTable = {
  abs: onNumbers((value) => ((numberOf(value) ?? 0) < 0 ? calculate('-', ZERO, value) : value)),
  ceil: onNumbers((value) => roundTowards('up', value)),
  floor: onNumbers((value) => roundTowards('down', value)),
  max: extreme(1),
  min: extreme(-1),
  sum: ([values], context) => {
    if (!values || !isSpelledOut(values)) return undefined;
    return values.kind === 'list' ? sum(values.items, context) : refused(context);
  },
  signum: fixed([integer], Math.sign),
  pow: fixed([number, number], (base, power) => ifExact(base ** power)),
  log: fixed([number, number], (value, base) => ifExact(Math.log(value) / Math.log(base))),
  parseint: fixed([text, integer], parseInteger),
};
