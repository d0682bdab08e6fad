import type { Declared, Expression, GraphNode } from '../../parser/index.js';
import { evaluate } from './expressions.js';
import { instanceEnvironment, moduleInstancesOf } from './module-instances.js';
import { repetitionOf } from './repetition.js';
import type { Instance, Repetition, Run } from './run.js';
import type { Value } from './value.js';

/** A declaration's instances, for each instance of its module. */
export function repetitionsOf(run: Run, { scope, declaration }: Declared): Repetition[] {
  return moduleInstancesOf(run, scope).map((module) => repetitionOf(run, module, declaration));
}

export function instancesOfNode(run: Run, node: GraphNode): Instance[] {
  const declared = run.configuration.declared[node.index];
  return declared ? repetitionsOf(run, declared).flatMap(({ instances }) => instances) : [];
}

/** An expression of the declaration, evaluated for each of its instances. */
export function valuesOf(run: Run, declared: Declared, expression: Expression): Value[] {
  return repetitionsOf(run, declared).flatMap(({ instances }) =>
    instances.map((instance) => evaluate(expression, instanceEnvironment(run, instance))),
  );
}
