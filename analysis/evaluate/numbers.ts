// Terraform calculates in binary with 512 bits, so that `0.1 + 0.2 == 0.3` and `ceil(100 * 0.07) == 7`.
import { failure } from './doubts.js';
import { hasAllDigits, numberOf } from './plain.js';
import { constant, OPAQUE, type Fraction, type Value } from './value.js';

export type Arithmetic = '+' | '-' | '*' | '/' | '%';

const PRECISION = 512;
/** Numbers further from 1 than this many bits are left to Terraform. */
const WIDEST = 900;

/** What one step with all those bits costs, counted in expressions. */
export const COST_OF_FRACTION = 50;

const magnitude = (number: bigint): bigint => (number < 0n ? -number : number);
const bitsIn = (number: bigint): number => magnitude(number).toString(2).length;

function shifted([top, bottom]: Fraction, bits: number): Fraction {
  return bits >= 0 ? [top << BigInt(bits), bottom] : [top, bottom << BigInt(-bits)];
}

/** To the nearest number that Terraform can hold, and to the even one at a tie. */
function rounded([top, bottom]: Fraction): Fraction {
  if (top === 0n) return [0n, 1n];
  const estimate = PRECISION - bitsIn(top) + bitsIn(bottom);
  const [wide, divisor] = shifted([top, bottom], estimate);
  const bits = bitsIn(wide / divisor) > PRECISION ? estimate - 1 : estimate;
  const [scaled, scale] = shifted([magnitude(top), bottom], bits);
  const [whole, twiceLeft] = [scaled / scale, (scaled % scale) * 2n];
  const goesUp = twiceLeft > scale || (twiceLeft === scale && whole % 2n === 1n);
  const mantissa = goesUp ? whole + 1n : whole;
  return shifted([top < 0n ? -mantissa : mantissa, 1n], -bits);
}

/** The number as Terraform parses its shortest decimal form. */
function parsed(number: number): Fraction {
  const [mantissa = '', exponent = ''] = number.toExponential().split('e');
  const [whole = '', decimals = ''] = mantissa.split('.');
  const [digits, power] = [BigInt(whole + decimals), Number(exponent) - decimals.length];
  return rounded(power >= 0 ? [digits * 10n ** BigInt(power), 1n] : [digits, 10n ** BigInt(-power)]);
}

function fractionOf(value: Value): Fraction | undefined {
  if (value.kind === 'constant' && value.exact) return value.exact;
  const number = numberOf(value);
  return number !== undefined && hasAllDigits(number) ? parsed(number) : undefined;
}

const difference = ([a, b]: Fraction, [c, d]: Fraction): Fraction => [a * d - c * b, b * d];

function fromFraction(fraction: Fraction): Value {
  const exact = rounded(fraction);
  const scale = bitsIn(exact[0]) - bitsIn(exact[1]);
  if (Math.abs(scale) > WIDEST) return OPAQUE;
  const [top, bottom] = shifted(exact, 64 - scale);
  const near = Number(top / bottom) * 2 ** (scale - 64);
  const short = Number.isSafeInteger(near) ? near : Number(near.toPrecision(15));
  const isShort = hasAllDigits(short) && difference(parsed(short), exact)[0] === 0n;
  return isShort ? constant(short) : { kind: 'constant', value: near, exact };
}

const ON_FRACTIONS: Readonly<Record<Arithmetic, (left: Fraction, right: Fraction) => Fraction>> = {
  '+': ([a, b], [c, d]) => [a * d + c * b, b * d],
  '-': difference,
  '*': ([a, b], [c, d]) => [a * c, b * d],
  '/': ([a, b], [c, d]) => (c < 0n ? [-a * d, -b * c] : [a * d, b * c]),
  '%': (left, right) => {
    const [top, bottom] = rounded(ON_FRACTIONS['/'](left, right));
    return difference(left, rounded([(top / bottom) * right[0], right[1]]));
  },
};

const ON_INTEGERS: Readonly<Record<Arithmetic, (a: number, b: number) => number>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (a % b ? NaN : a / b),
  '%': (a, b) => a % b,
};

function integerOf(value: Value): number | undefined {
  const number = value.kind === 'constant' && !value.exact ? numberOf(value) : undefined;
  return Number.isSafeInteger(number) ? number : undefined;
}

/** Both operands are numbers, or strings that hold one. */
export function calculate(operator: Arithmetic, left: Value, right: Value): Value {
  const [a, b] = [integerOf(left), integerOf(right)];
  if (b === 0 && operator === '/' && a === 0) return failure('not-a-number');
  if (b === 0 && (operator === '/' || operator === '%')) return OPAQUE;
  const quick = a !== undefined && b !== undefined ? ON_INTEGERS[operator](a, b) : NaN;
  if (Number.isSafeInteger(quick)) return constant(quick + 0);
  const [first, second] = [fractionOf(left), fractionOf(right)];
  return first && second ? fromFraction(ON_FRACTIONS[operator](first, second)) : OPAQUE;
}

/** Negative, zero or positive; undefined when the digits that decide were lost. */
export function compareNumbers(left: Value, right: Value): number | undefined {
  const [a = NaN, b = NaN] = [numberOf(left), numberOf(right)];
  if (Math.abs(a - b) > 1e-9 * Math.abs(a)) return a - b;
  if (integerOf(left) !== undefined && integerOf(right) !== undefined) return a - b;
  const [first, second] = [fractionOf(left), fractionOf(right)];
  return first && second && Math.sign(Number(difference(first, second)[0]));
}

export function roundTowards(direction: 'up' | 'down', value: Value): Value {
  const fraction = fractionOf(value);
  if (!fraction) return OPAQUE;
  const [top, bottom] = fraction;
  const left = top % bottom;
  if (direction === 'up') return fromFraction([top / bottom + (left > 0n ? 1n : 0n), 1n]);
  return fromFraction([top / bottom - (left < 0n ? 1n : 0n), 1n]);
}
