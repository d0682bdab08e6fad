import type { Primitive } from '../../../parser/index.js';
import { spend } from '../budget.js';
import { list, mapping } from '../containers.js';
import { failure } from '../doubts.js';
import type { CallContext, Implementation } from '../environment.js';
import { numberOf, stringOf } from '../plain.js';
import { constant, isSpelledOut, LARGEST_CONTAINER, OPAQUE, TOO_LARGE_TO_KEEP, type Value } from '../value.js';

export type { CallContext, Implementation };

export type FunctionTable = Readonly<Record<string, Implementation>>;

/** An array is a list, and a map an object. Undefined where Terraform raises an error, and `OPAQUE` where we cannot tell. */
export type Result = Primitive | Value | readonly Result[] | ReadonlyMap<string, Result> | undefined;

/** Converts an argument as Terraform does. Undefined when it has the wrong type. */
export type Parameter<T> = (value: Value) => T | undefined;

export const text: Parameter<string> = stringOf;
export const number: Parameter<number> = numberOf;
export const anything: Parameter<Value> = (value) => value;
export const integer: Parameter<number> = (value) => (Number.isInteger(numberOf(value)) ? numberOf(value) : undefined);

export function each<T>(values: readonly Value[], parameter: Parameter<T>): T[] | undefined {
  const converted = values.map((value) => parameter(value));
  return converted.every((item) => item !== undefined) ? converted : undefined;
}

export function listOf<T>(parameter: Parameter<T>): Parameter<T[]> {
  return (value) => (value.kind === 'list' ? each(value.items, parameter) : undefined);
}

/** Pays for work that the size of the arguments does not show. Past the budget, it ends a `strict` function. */
export function charge({ environment }: CallContext, cost: number): void {
  if (!spend(environment.surroundings.meter, cost)) throw new RangeError('past the budget');
}

export function refused({ name }: CallContext): Value {
  return failure('bad-arguments', name);
}

function toValue(result: Result, context: CallContext): Value {
  if (result === undefined) return refused(context);
  if (result === null || typeof result !== 'object') return constant(result);
  if ('kind' in result) return result;
  if (('get' in result ? result.size : result.length) > LARGEST_CONTAINER) return TOO_LARGE_TO_KEEP;
  const convert = (member: Result): Value => toValue(member, context);
  if (!('get' in result)) return list(result.map(convert), 'list');
  return mapping(new Map([...result].map(([name, field]) => [name, convert(field)])), 'object');
}

/** Terraform keeps more digits of a number than we do. */
function hasLongNumber(value: Value): boolean {
  if (value.kind === 'list') return value.items.some(hasLongNumber);
  if (value.kind === 'mapping') return [...value.fields.values()].some(hasLongNumber);
  return value.kind === 'constant' && typeof value.value === 'number' && stringOf(value) === undefined;
}

/** A function that needs every part of every argument. An error that a library throws is Terraform's error too. */
export function strict(apply: (args: readonly Value[], context: CallContext) => Result): Implementation {
  return (args, context) => {
    if (!args.every(isSpelledOut)) return undefined;
    if (args.some(hasLongNumber)) return OPAQUE;
    try {
      return toValue(apply(args, context), context);
    } catch (error) {
      // The limits of JavaScript's strings, dates and call stack are not Terraform's.
      return error instanceof RangeError ? TOO_LARGE_TO_KEEP : refused(context);
    }
  };
}

export function fixed<A extends unknown[]>(
  parameters: { readonly [K in keyof A]: Parameter<A[K]> },
  apply: (...args: A) => Result,
): Implementation {
  return fixedWithContext(parameters, (_, ...args) => apply(...args));
}

export function fixedWithContext<A extends unknown[]>(
  parameters: { readonly [K in keyof A]: Parameter<A[K]> },
  apply: (context: CallContext, ...args: A) => Result,
): Implementation {
  return strict((args, context) => {
    const converted = args.map((argument, i) => parameters[i]?.(argument));
    return args.length === parameters.length && !converted.includes(undefined)
      ? apply(context, ...(converted as A))
      : undefined;
  });
}

export function variadic<T>(
  parameter: Parameter<T>,
  apply: (args: T[], context: CallContext) => Result,
): Implementation {
  return strict((args, context) => {
    const converted = each(args, parameter);
    return converted?.length ? apply(converted, context) : undefined;
  });
}
