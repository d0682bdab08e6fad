import type { Attribute, Declared, Expression, GraphNode, Scope } from '../../parser/index.js';
import { evaluate, evaluateAttribute } from './expressions.js';
import { instanceEnvironment, moduleEnvironment, moduleInstancesOf } from './module-instances.js';
import { repetitionOf } from './repetition.js';
import type { Instance, Repetition, Run } from './run.js';
import { doubtOf, type Value } from './value.js';

/** A declaration's instances, for each instance of its module. */
export function repetitionsOf(run: Run, { scope, declaration }: Declared): Repetition[] {
  return moduleInstancesOf(run, scope).map((module) => repetitionOf(run, module, declaration));
}

/** Whether an argument such as `count` is wholly known in every instance of its module. It lists no instances. */
export function isWhollyKnown(run: Run, scope: Scope, attribute: Attribute): boolean {
  return moduleInstancesOf(run, scope).every(
    (module) => !doubtOf(evaluateAttribute(attribute, moduleEnvironment(run, module))),
  );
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
