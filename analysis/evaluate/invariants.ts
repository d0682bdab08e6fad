// A part of a loop or a repeated block that reads none of its names has the same value in every pass.
import { remembered, visitReferences, type Expression, type Step } from '../../parser/index.js';
import { doubtOf } from './doubts.js';
import type { Environment, Marked, Meter } from './environment.js';
import type { Value } from './value.js';

/** The names that an expression reads. */
export function rootsIn(expression: Expression): Set<string> {
  const roots = new Set<string>();
  visitReferences(expression, ({ root }) => roots.add(root));
  return roots;
}

const isSplat = ({ kind }: Step): boolean => kind === 'splat';

function mayBeCostly(expression: Expression): boolean {
  const { kind } = expression;
  if (kind === 'reference' || kind === 'access') return expression.steps.some(isSplat);
  return kind === 'call' || kind === 'for' || kind === 'conditional';
}

function keptRootsIn(expression: Expression, meter: Meter): ReadonlySet<string> {
  meter.roots ??= new WeakMap();
  return remembered(meter.roots, expression, () => rootsIn(expression));
}

export function isWorthKeeping(expression: Expression, { names, surroundings }: Environment): boolean {
  if (!names || !mayBeCostly(expression)) return false;
  const roots = keptRootsIn(expression, surroundings.meter);
  for (let bound: typeof names | undefined = names; bound; bound = bound.outer) if (roots.has(bound.name)) return false;
  return true;
}

/** Leaves the meter's mark as `compute` did. */
export function keptOnce<E extends Expression>(
  expression: E,
  environment: Environment,
  compute: (expression: E, environment: Environment) => Value,
): Value {
  const { surroundings } = environment;
  const { meter } = surroundings;
  meter.invariants ??= new WeakMap();
  const kept = remembered(meter.invariants, surroundings, () => new Map<Expression, Marked>());
  const known = kept.get(expression);
  if (known) {
    meter.hasSensitivePart = known.isMarked;
    return known.value;
  }
  const value = compute(expression, environment);
  // What is still being worked out has only a stand-in for its value.
  if (doubtOf(value)?.cause.kind !== 'cycle')
    kept.set(expression, { value, isMarked: meter.hasSensitivePart === true });
  return value;
}
