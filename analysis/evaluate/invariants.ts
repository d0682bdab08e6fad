// A part of a loop or a repeated block that reads none of its names has the same value in every pass.
import { remembered, visitReferences, type Expression } from '../../parser/index.js';
import { doubtOf } from './doubts.js';
import type { Environment, Marked } from './environment.js';

/** The names that an expression reads. */
export function rootsIn(expression: Expression): Set<string> {
  const roots = new Set<string>();
  visitReferences(expression, ({ root }) => roots.add(root));
  return roots;
}

function mayBeCostly(expression: Expression): boolean {
  if (expression.kind === 'call' || expression.kind === 'for' || expression.kind === 'conditional') return true;
  return 'steps' in expression && expression.steps.some(({ kind }) => kind === 'splat');
}

export function isWorthKeeping(expression: Expression, { names, surroundings: { meter } }: Environment): boolean {
  if (!names || !mayBeCostly(expression)) return false;
  meter.roots ??= new WeakMap();
  const roots = remembered(meter.roots, expression, () => rootsIn(expression));
  for (let bound: typeof names | undefined = names; bound; bound = bound.outer) if (roots.has(bound.name)) return false;
  return true;
}

export function keptOnce(expression: Expression, { surroundings }: Environment, compute: () => Marked): Marked {
  const { meter } = surroundings;
  meter.invariants ??= new WeakMap();
  const kept = remembered(meter.invariants, surroundings, () => new WeakMap<Expression, Marked>());
  const result = kept.get(expression) ?? compute();
  // What is still being worked out has only a stand-in for its value.
  if (doubtOf(result.value)?.cause.kind !== 'cycle') kept.set(expression, result);
  return result;
}
