import { derivedOf, remembered, type Declaration, type Scope } from '../../parser/index.js';
import {
  convertWithinBudget,
  evaluate,
  evaluateAttribute,
  isNull,
  opaque,
  readType,
  truthOf,
  type Type,
  type Value,
} from '../evaluate/index.js';
import { createModuleInstance, instanceEnvironment, moduleEnvironment } from './instances.js';
import { memoised } from './memo.js';
import type { Instance, ModuleInstance, Run } from './model.js';
import { repetitionOf } from './repetition.js';

/** The module that one instance of a call brings in. */
export function calledModule(run: Run, call: Instance, scope: Scope): ModuleInstance {
  const known = run.moduleOfCall.get(call);
  if (known) return known;
  const siblings = call.module.siblings * repetitionOf(run, call.module, call.declaration).instances.length;
  const module = createModuleInstance(run, scope, call, siblings);
  run.moduleOfCall.set(call, module);
  return module;
}

export function moduleInstancesOf(run: Run, scope: Scope): readonly ModuleInstance[] {
  const { caller } = scope;
  if (!caller) return [run.root];
  return memoised(run.memo, run.moduleInstances, scope, [], () =>
    moduleInstancesOf(run, caller.scope).flatMap((parent) =>
      repetitionOf(run, parent, caller.call).instances.map((call) => calledModule(run, call, scope)),
    ),
  );
}

function givenValue(run: Run, module: ModuleInstance, name: string): Value | undefined {
  const { call } = module;
  const argument = call ? call.declaration.block.attributes.get(name) : run.variableValues.get(name);
  if (argument) return evaluateAttribute(argument, call ? instanceEnvironment(call) : moduleEnvironment(module));
  return call ? undefined : run.given.inputs?.get(name);
}

const noTypes = (): Map<Declaration, Type> => new Map();

/** A root variable with no value here is still known at plan time: Terraform asks for it. */
export function variableValue(run: Run, module: ModuleInstance, variable: Declaration): Value {
  const { name, address, block } = variable;
  const id = module.scope.prefix + address;
  if (run.scenario.change?.includes(id)) return { kind: 'fresh', cause: { kind: 'new-value', id } };
  const own = moduleEnvironment(module);
  const setting = (key: string): Value | undefined => {
    const attribute = block.attributes.get(key);
    return attribute && evaluateAttribute(attribute, own);
  };
  const given = givenValue(run, module, name);
  const takesDefault = !given || (isNull(given) && truthOf(setting('nullable')) === false);
  const value = takesDefault ? setting('default') : given;
  if (!value) return opaque({ kind: 'no-value', id });
  const written = block.attributes.get('type')?.value;
  const type = remembered(derivedOf(run, noTypes), variable, () =>
    readType(written, (fallback) => evaluate(fallback, own)),
  );
  return convertWithinBudget(run.memo, value, type);
}
