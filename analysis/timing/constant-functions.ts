import { fileName, folderOf, type Primitive } from '../../parser/index.js';
import type { Implementation } from './collection-functions.js';
import { constant, isNull, list, numberOf, OPAQUE, sampled, stringOf, truthOf, type Value } from './value.js';

type Result = Primitive | readonly Primitive[] | undefined;

const LONGEST_RANGE = 1024;

function toValue(result: Result): Value | undefined {
  return typeof result === 'object' && result
    ? list(result.map(constant))
    : result === undefined
      ? undefined
      : constant(result);
}

function all<T>(values: readonly Value[], read: (value: Value) => T | undefined): T[] | undefined {
  const results = values.map(read);
  return results.every((result) => result !== undefined) ? results : undefined;
}

const onArguments =
  <T>(read: (value: Value) => T | undefined, apply: (...args: T[]) => Result): Implementation =>
  (args) => {
    const known = args.length > 0 && args.length <= LONGEST_RANGE ? all(args, read) : undefined;
    return known && toValue(apply(...known));
  };
const onStrings = (apply: (...args: string[]) => Result): Implementation => onArguments(stringOf, apply);
const onNumbers = (apply: (...args: number[]) => Result): Implementation => onArguments(numberOf, apply);

/** For functions whose last argument is a list. */
const onItems =
  <T>(read: (value: Value) => T | undefined, apply: (items: T[], first?: string) => Result): Implementation =>
  (args) => {
    const last = args.at(-1);
    const known = last?.kind === 'list' ? all(last.items, read) : undefined;
    return known && toValue(apply(known, stringOf(args[0])));
  };

function format(pattern: string, ...args: string[]): string | undefined {
  return /%[^sdv]/.test(pattern) ? undefined : pattern.replace(/%[sdv]/g, () => args.shift() ?? '');
}

const range: Implementation = (args) => {
  const [start, end, step = 1] = all(args.length === 1 ? [constant(0), ...args] : args, numberOf) ?? [];
  if (start === undefined || end === undefined || step <= 0 || end < start) return undefined;
  const length = Math.ceil((end - start) / step);
  return length > LONGEST_RANGE
    ? sampled(OPAQUE, true)
    : list(Array.from({ length }, (_, i) => constant(start + i * step)));
};

const conversion =
  (read: (value: Value) => Primitive | undefined): Implementation =>
  ([value]) =>
    value && (isNull(value) ? value : toValue(read(value)));

/** Functions worked out on constants, because counts, keys, conditions and paths are often made with them. */
export const CONSTANT_FUNCTIONS = new Map<string, Implementation>(
  Object.entries({
    range,
    format: onStrings(format),
    upper: onStrings((text) => text.toUpperCase()),
    lower: onStrings((text) => text.toLowerCase()),
    trimspace: onStrings((text) => text.trim()),
    trimprefix: onStrings((text, prefix = '') => (text.startsWith(prefix) ? text.slice(prefix.length) : text)),
    trimsuffix: onStrings((text, suffix = '') =>
      suffix && text.endsWith(suffix) ? text.slice(0, -suffix.length) : text,
    ),
    startswith: onStrings((text, prefix = '') => text.startsWith(prefix)),
    endswith: onStrings((text, suffix = '') => text.endsWith(suffix)),
    strcontains: onStrings((text, part = '') => text.includes(part)),
    replace: onStrings((text, part = '', by = '') =>
      !part || /^\/.*\/$/.test(part) ? undefined : text.split(part).join(by),
    ),
    split: onStrings((separator, text = '') => text.split(separator)),
    basename: onStrings((path) => (path.endsWith('/') ? undefined : fileName(path))),
    dirname: onStrings((path) => (path.endsWith('/') ? undefined : folderOf(path))),
    min: onNumbers(Math.min),
    max: onNumbers(Math.max),
    abs: onNumbers(Math.abs),
    ceil: onNumbers(Math.ceil),
    floor: onNumbers(Math.floor),
    join: onItems(stringOf, (items, separator) => (separator === undefined ? undefined : items.join(separator))),
    compact: onItems(
      (item) => (isNull(item) ? '' : stringOf(item)),
      (items) => items.filter(Boolean),
    ),
    distinct: onItems(
      (item) => (item.kind === 'constant' ? item.value : undefined),
      (items) => [...new Set(items)],
    ),
    sort: onItems(stringOf, (items) => items.sort()),
    sum: onItems(numberOf, (items) => items.reduce((sum, item) => sum + item, 0)),
    alltrue: onItems(truthOf, (items) => items.every(Boolean)),
    anytrue: onItems(truthOf, (items) => items.some(Boolean)),
    tostring: conversion(stringOf),
    tonumber: conversion(numberOf),
    tobool: conversion(truthOf),
  } satisfies Record<string, Implementation>),
);
