import type { Step } from '../../parser/index.js';
import { costOf, MEMBERS_PER_UNIT, spend, TOO_LARGE, tooLargeFor } from './budget.js';
import { lookInside, member } from './collections.js';
import { itemsOf, list, sampled, takenFrom } from './containers.js';
import { derivedFrom, passedOn } from './doubts.js';
import type { Environment, Evaluate } from './environment.js';
import { mayBeRefused, typed } from './typing.js';
import { constant, isDoubt, isNull, type Doubt, type Value } from './value.js';

const DEEPEST_SPLAT = 500;

/** How many of the steps after a splat apply to each member. */
export function reachOfSplat(dotted: boolean, steps: readonly Step[]): number {
  if (!dotted) return steps.length;
  const firstBracket = steps.findIndex((step) => step.kind === 'splat' || (step.kind === 'index' && !step.dotted));
  return firstBracket < 0 ? steps.length : firstBracket;
}

function splatOverDoubt(source: Doubt, each: (item: Value) => Value): Value {
  const { type } = source;
  if (source.kind !== 'unknown' || source.hint === 'shape') return lookInside(source);
  if (type?.kind === 'dynamic') return source;
  // A single value is wrapped in a list, whose length Terraform knows if the value cannot be null.
  if (type?.kind !== 'list' && type?.kind !== 'set' && type?.kind !== 'unsized')
    return mayBeRefused(passedOn(source, 'shape'));
  const item = each(typed(passedOn(source), 'element' in type ? type.element : undefined));
  // The result is as long as the source, so the bounds on that length still hold.
  if (item.kind !== 'unknown') return isDoubt(item) ? item : passedOn(source, source.hint);
  return typed(passedOn(item, source.hint), type.kind === 'unsized' ? type : { kind: 'list', element: item.type });
}

function splatOver(source: Value, each: (item: Value) => Value): Value {
  if (isDoubt(source)) return splatOverDoubt(source, each);
  if (source.kind === 'sampled') return sampled(each(takenFrom(source, source.sample)), source.nonEmpty, source.hidden);
  if (source.kind === 'list') return list(itemsOf(source).map(each));
  return list(isNull(source) ? [] : [each(source)]);
}

export function followSteps(
  evaluate: Evaluate,
  source: Value,
  steps: readonly Step[],
  environment: Environment,
): Value {
  const { meter } = environment.surroundings;
  let value = source;
  for (const step of steps) {
    if (step.kind !== 'splat') {
      const key = step.kind === 'attribute' ? constant(step.name) : evaluate(step.key, environment);
      // A key that only Terraform has may choose any member.
      const isPaid = key.kind === 'constant' || isDoubt(key) || spend(meter, costOf([value]));
      value = isPaid ? member(value, key) : tooLargeFor([value]);
      continue;
    }
    const later = steps.slice(steps.indexOf(step) + 1);
    if (value.kind === 'opaque' || meter.depth > DEEPEST_SPLAT) return derivedFrom([value], 'shape');
    const passes = value.kind === 'list' ? value.items.length : 1;
    if (!spend(meter, (passes * (2 + later.length)) / MEMBERS_PER_UNIT)) return TOO_LARGE;
    const reach = reachOfSplat(step.dotted, later);
    const inner = later.slice(0, reach);
    meter.depth++;
    const all = splatOver(value, (item) => followSteps(evaluate, item, inner, environment));
    const result = followSteps(evaluate, all, later.slice(reach), environment);
    meter.depth--;
    return result;
  }
  return value;
}
