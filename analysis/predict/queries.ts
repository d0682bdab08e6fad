import type { Attribute, Declared, Expression, GraphNode, Scope } from '../../parser/index.js';
import { doubtOf, evaluate, evaluateAttribute, grantAllowance, type Doubt, type Value } from '../evaluate/index.js';
import { instanceEnvironment, moduleEnvironment } from './instances.js';
import type { Instance, ModuleInstance, Repetition, Run } from './model.js';
import { moduleInstancesOf } from './module-instances.js';
import { repetitionAttribute, repetitionOf } from './repetition.js';

/** A declaration's instances, for each instance of its module. */
export function repetitionsOf(run: Run, { scope, declaration }: Declared): Repetition[] {
  return moduleInstancesOf(run, scope).map((module) => repetitionOf(run, module, declaration));
}

function doubtIn(run: Run, module: ModuleInstance, attribute: Attribute): Doubt | undefined {
  grantAllowance(run.memo);
  return doubtOf(evaluateAttribute(attribute, moduleEnvironment(module)));
}

/** Evaluates an argument in each instance of its module, whether its own block has instances or not. */
export function evaluateInModules(run: Run, scope: Scope, attribute: Attribute): void {
  for (const module of moduleInstancesOf(run, scope)) doubtIn(run, module, attribute);
}

/** False where no instance of its module has a doubt about its instances. It lists none that are not listed yet. */
export function mayHaveDoubtfulInstances(run: Run, { scope, declaration }: Declared): boolean {
  const attribute = repetitionAttribute(declaration);
  if (!attribute) return false;
  return moduleInstancesOf(run, scope).some((module) => {
    const listed = module.repetitions.get(declaration);
    return listed ? listed.value.doubt : doubtIn(run, module, attribute);
  });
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
