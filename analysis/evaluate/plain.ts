import type { Primitive } from '../../parser/index.js';
import { isInRange, isSpelledOut, type Value } from './value.js';

export type Plain = Primitive | readonly Plain[] | ReadonlyMap<string, Plain>;

function plainOf(value: Value): Plain {
  if (value.kind === 'list') return value.items.map(plainOf);
  if (value.kind === 'mapping') return new Map([...value.fields].map(([name, field]) => [name, plainOf(field)]));
  return value.kind === 'constant' ? value.value : null;
}

/** The value as plain data, if every part of it is a constant. */
export function plainValue(value: Value): Plain | undefined {
  return isSpelledOut(value) ? plainOf(value) : undefined;
}

/** The parser keeps 53 bits of a number and Terraform 512, so beyond these digits ours may be wrong. */
export function hasAllDigits(number: number): boolean {
  if (Number.isInteger(number)) return Number.isSafeInteger(number);
  return isInRange(number) && Number(number.toPrecision(15)) === number;
}

function decimalText(number: number): string {
  const [digits = '', exponent] = String(Math.abs(number)).split('e-');
  if (exponent === undefined) return String(number);
  return `${number < 0 ? '-' : ''}0.${'0'.repeat(Number(exponent) - 1)}${digits.replace('.', '')}`;
}

/** A constant as Terraform converts it to a string. */
export function stringOf(value: Value | undefined): string | undefined {
  if (value?.kind !== 'constant' || value.value === null) return undefined;
  if (typeof value.value !== 'number') return String(value.value);
  return !value.exact && hasAllDigits(value.value) ? decimalText(value.value) : undefined;
}

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const IS_NOT_ZERO = /^[^e]*[1-9]/i;

export function numberOf(value: Value | undefined): number | undefined {
  if (value?.kind !== 'constant') return undefined;
  if (typeof value.value === 'number') return value.value;
  if (typeof value.value !== 'string' || !DECIMAL.test(value.value)) return undefined;
  const number = Number(value.value);
  // A number that is too small to hold is not zero.
  return number === 0 && IS_NOT_ZERO.test(value.value) ? Number.MIN_VALUE : number;
}

export function truthOf(value: Value | undefined): boolean | undefined {
  if (value?.kind !== 'constant') return undefined;
  if (value.value === true || value.value === 'true' || value.value === '1') return true;
  return value.value === false || value.value === 'false' || value.value === '0' ? false : undefined;
}
