// Functions that search a list, and may have their answer before they reach an unknown member.
import { remembered } from '../../../parser/index.js';
import { costOf, spend, tooLargeFor } from '../budget.js';
import { derivedFrom, hiddenAmong, qualified, testOf, worstOf } from '../doubts.js';
import type { Meter } from '../environment.js';
import { isSame } from '../equality.js';
import { truthOf } from '../plain.js';
import { constant, isDoubt, OPAQUE, type List, type Value } from '../value.js';
import { isNoList, listed } from './lookups.js';
import { each, refused, type FunctionTable, type Implementation } from './signature.js';

const comparableText = (value: Value): string | undefined =>
  value.kind === 'constant' && typeof value.value === 'string' ? value.value.normalize() : undefined;

/** A loop often searches one list in every pass, so a list of strings is gone through only once. */
function textsIn(values: List, meter: Meter): ReadonlySet<string> | undefined {
  meter.texts ??= new WeakMap();
  return remembered(meter.texts, values.items, () => {
    const texts = spend(meter, costOf([values])) ? each(values.items, comparableText) : undefined;
    return texts && new Set(texts);
  });
}

const contains: Implementation = ([values = OPAQUE, wanted = OPAQUE], context) => {
  if (isNoList(values)) return refused(context);
  if (wanted.kind === 'unknown') return derivedFrom([wanted]);
  const { meter } = context.environment.surroundings;
  const sought = comparableText(wanted);
  const texts = values.kind === 'list' && sought !== undefined ? textsIn(values, meter) : undefined;
  if (texts && sought !== undefined) return constant(texts.has(sought));
  if (!spend(meter, costOf([values]))) return tooLargeFor([values, wanted]);
  const verdicts = listed(values)?.map((item) => isSame(item, wanted));
  if (verdicts?.includes(true)) return constant(true);
  return verdicts?.every((verdict) => verdict === false) ? constant(false) : testOf([values, wanted]);
};

/** A search ends at its first hit, so unknown members beyond it do not matter. */
function search(
  items: readonly Value[],
  isHit: (item: Value) => boolean | undefined,
  result: (at: number | undefined) => Value,
): Value | undefined {
  const firstDoubt = items.findIndex(isDoubt);
  const seen = items.slice(0, firstDoubt < 0 ? undefined : firstDoubt);
  const verdicts = seen.map(isHit);
  if (verdicts.includes(true)) return result(verdicts.indexOf(true));
  if (firstDoubt < 0 && !verdicts.includes(undefined)) return result(undefined);
  const [doubt, hidden] = [worstOf(items), hiddenAmong(seen)];
  return doubt?.kind === 'unknown' && hidden ? qualified(doubt, 'may-be-settled', hidden) : undefined;
}

function quantifier(decisive: boolean): Implementation {
  const isDecisive = (item: Value): boolean | undefined =>
    item.kind === 'constant' ? (truthOf(item) ?? false) === decisive : undefined;
  return ([values = OPAQUE], context) => {
    if (isNoList(values)) return refused(context);
    // `anytrue` looks past an unknown member, and `alltrue` does not.
    const items = listed(values)?.toSorted((a, b) => (decisive ? Number(isDoubt(a)) - Number(isDoubt(b)) : 0));
    return items && search(items, isDecisive, (at) => constant(at === undefined ? !decisive : decisive));
  };
}

const index: Implementation = ([values = OPAQUE, wanted = OPAQUE], context) => {
  const items = listed(values);
  if (!items) return isNoList(values) ? refused(context) : undefined;
  const position = (at: number | undefined): Value =>
    at === undefined ? refused(context) : (hiddenAmong(items.slice(0, at)) ?? constant(at));
  return search(items, (item) => isSame(item, wanted), position);
};

export const SEARCHING_FUNCTIONS: FunctionTable = {
  contains,
  index,
  alltrue: quantifier(false),
  anytrue: quantifier(true),
};
