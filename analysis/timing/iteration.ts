import type { For, Step } from '../../parser/index.js';
import { either, lookInside, membersOf } from './collections.js';
import { applySteps, concatenate, evaluate, objectOf } from './expressions.js';
import { bind, type Environment } from './run.js';
import {
  constant,
  derivedFrom,
  isDoubt,
  isNull,
  itemsOf,
  list,
  OPAQUE,
  sampled,
  stringOf,
  through,
  truthOf,
  type Value,
} from './value.js';

/** Nested loops are listed member by member up to this many passes in all, and sampled beyond. */
const MOST_PASSES = 5000;

export function passesLeft({ repeats }: Environment): number {
  return MOST_PASSES / repeats;
}

interface Pass {
  readonly kept: Value;
  readonly key: Value;
  readonly value: Value;
}

function runPass(loop: For, outer: Environment, key: Value, value: Value): Pass[] {
  const environment = bind(bind(outer, loop.keyName, key), loop.valueName, value);
  const kept = loop.condition ? evaluate(loop.condition, environment) : constant(true);
  if (truthOf(kept) === false) return [];
  return [{ kept, key: loop.key ? evaluate(loop.key, environment) : OPAQUE, value: evaluate(loop.value, environment) }];
}

function group(passes: readonly Pass[]): [Value, Value][] {
  const groups = new Map<string | Value, [Value, Value[]]>();
  for (const { key, value } of passes) {
    const entry = groups.get(stringOf(key) ?? key) ?? [key, []];
    entry[1].push(value);
    groups.set(stringOf(key) ?? key, entry);
  }
  return [...groups.values()].map(([key, values]) => [key, list(values)]);
}

export function evaluateFor(loop: For, outer: Environment): Value {
  const members = membersOf(evaluate(loop.collection, outer), passesLeft(outer));
  if (members.kind === 'blocked') return members.doubt;
  const entries = members.kind === 'listed' ? members.entries : [[OPAQUE, members.sample] as const];
  const environment = { ...outer, repeats: outer.repeats * Math.max(entries.length, 1) };
  const passes = entries.flatMap(([key, value]) => runPass(loop, environment, key, value));
  const surelyRuns = members.kind === 'listed' || members.nonEmpty;

  // A filter or a key that is not known hides which members there are.
  const shape = derivedFrom(passes.flatMap(({ kept, key }) => [kept, key]));
  if (isDoubt(shape)) return surelyRuns ? shape : derivedFrom([sampled(shape, false)]);
  const values = passes.map(({ value }) => value);
  const surelyKept = passes.filter(({ kept }) => truthOf(kept));
  if (
    values.length &&
    (members.kind === 'sampled' ||
      surelyKept.length < passes.length ||
      (loop.key && passes.some(({ key }) => key.kind !== 'constant')))
  ) {
    const sample = values.reduce(either);
    const collection = sampled(
      loop.shape === 'grouped' ? sampled(sample, true) : sample,
      surelyRuns && surelyKept.length > 0,
    );
    return loop.shape === 'text' ? derivedFrom([collection]) : collection;
  }
  if (loop.shape === 'text') return concatenate(values);
  if (loop.shape === 'tuple') return list(values);
  return objectOf(loop.shape === 'grouped' ? group(passes) : passes.map(({ key, value }) => [key, value]));
}

export function evaluateSplat(source: Value, dotted: boolean, steps: readonly Step[], environment: Environment): Value {
  const firstBracket = dotted
    ? steps.findIndex((step) => step.kind === 'splat' || (step.kind === 'index' && !step.dotted))
    : -1;
  const [inner, after] = firstBracket < 0 ? [steps, []] : [steps.slice(0, firstBracket), steps.slice(firstBracket)];
  // A bare splat wraps a single value in a list, whose length Terraform knows if the value cannot be null.
  if (isDoubt(source)) return steps.length ? lookInside(source) : derivedFrom([source], 'shape');
  if (source.kind === 'opaque' || environment.run.memo.depth > 500) return derivedFrom([source], 'shape');
  const each = (item: Value): Value => applySteps(item, inner, environment);
  environment.run.memo.depth++;
  const result =
    source.kind === 'sampled'
      ? sampled(each(through(source.sample, source.via)), source.nonEmpty)
      : list((source.kind === 'list' ? itemsOf(source) : isNull(source) ? [] : [source]).map(each));
  const value = applySteps(result, after, environment);
  environment.run.memo.depth--;
  return value;
}
