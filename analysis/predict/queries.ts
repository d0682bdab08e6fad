import type { Attribute, Declared, Expression, GraphNode, Scope } from '../../parser/index.js';
import { evaluate, evaluateAttribute, grantAllowance, worstOf, type Doubt, type Value } from '../evaluate/index.js';
import { instanceEnvironment, moduleEnvironment } from './instances.js';
import type { Instance, Repetition, Run } from './model.js';
import { moduleInstancesOf } from './module-instances.js';
import { repetitionOf } from './repetition.js';

/** A declaration's instances, for each instance of its module. */
export function repetitionsOf(run: Run, { scope, declaration }: Declared): Repetition[] {
  return moduleInstancesOf(run, scope).map((module) => repetitionOf(run, module, declaration));
}

/** The doubt about an argument such as `count`, in any instance of its module. It lists no instances. */
export function doubtAbout(run: Run, scope: Scope, attribute: Attribute): Doubt | undefined {
  const values = moduleInstancesOf(run, scope).map((module) => {
    grantAllowance(run.memo);
    return evaluateAttribute(attribute, moduleEnvironment(module));
  });
  return worstOf(values);
}

export function instancesOfNode(run: Run, node: GraphNode): Instance[] {
  const declared = run.configuration.declared[node.index];
  return declared ? repetitionsOf(run, declared).flatMap(({ instances }) => instances) : [];
}

export function valueIn(instance: Instance, expression: Expression): Value {
  return evaluate(expression, instanceEnvironment(instance));
}

/** An expression of the declaration, evaluated for each of its instances. */
export function valuesOf(run: Run, declared: Declared, expression: Expression): Value[] {
  return repetitionsOf(run, declared).flatMap(({ instances }) =>
    instances.map((instance) => evaluate(expression, instanceEnvironment(instance))),
  );
}
