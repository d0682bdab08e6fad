import type { Step } from '../../parser/index.js';
import { lookInside, member } from './collections.js';
import { itemsOf, list, sampled, takenFrom } from './containers.js';
import { derivedFrom } from './doubts.js';
import type { Environment, Evaluate } from './environment.js';
import { constant, isDoubt, isNull, type Value } from './value.js';

const DEEPEST_SPLAT = 500;

/** How many of the steps after a splat apply to each member. */
function reachOfSplat(dotted: boolean, steps: readonly Step[]): number {
  if (!dotted) return steps.length;
  const firstBracket = steps.findIndex((step) => step.kind === 'splat' || (step.kind === 'index' && !step.dotted));
  return firstBracket < 0 ? steps.length : firstBracket;
}

function splatOver(source: Value, each: (item: Value) => Value): Value {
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
  let value = source;
  for (const [i, step] of steps.entries()) {
    if (step.kind !== 'splat') {
      value = member(value, step.kind === 'attribute' ? constant(step.name) : evaluate(step.key, environment));
      continue;
    }
    const later = steps.slice(i + 1);
    const { meter } = environment.surroundings;
    // A bare splat wraps a single value in a list, whose length Terraform knows if the value cannot be null.
    if (isDoubt(value)) return later.length ? lookInside(value) : derivedFrom([value], 'shape');
    if (value.kind === 'opaque' || meter.depth > DEEPEST_SPLAT) return derivedFrom([value], 'shape');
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
