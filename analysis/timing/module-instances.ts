import type { Declaration, Scope } from '../../parser/index.js';
import { convert } from './conversion.js';
import { evaluateAttribute } from './expressions.js';
import { memoised } from './memo.js';
import { repetitionOf } from './repetition.js';
import { createModuleInstance, type Environment, type Instance, type ModuleInstance, type Run } from './run.js';
import { isNull, OPAQUE, truthOf, type Value } from './value.js';

export function moduleEnvironment(run: Run, module: ModuleInstance): Environment {
  return { run, module, file: '', names: undefined, repeats: 1 };
}

export function instanceEnvironment(run: Run, { module, names, declaration }: Instance): Environment {
  return { run, module, file: declaration.span.file, names, repeats: 1 };
}

/** The module that one instance of a call brings in. */
export function calledModule(run: Run, call: Instance, scope: Scope): ModuleInstance {
  let module = run.moduleOfCall.get(call);
  if (module) return module;
  module = createModuleInstance(
    scope,
    call,
    call.module.siblings * repetitionOf(run, call.module, call.declaration).instances.length,
  );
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

/** A root variable with no value here is still known at plan time: Terraform asks for it. */
export function variableValue(run: Run, module: ModuleInstance, { name, block }: Declaration): Value {
  const { call } = module;
  const own = moduleEnvironment(run, module);
  const setting = (key: string): Value | undefined => {
    const attribute = block.attributes.get(key);
    return attribute && evaluateAttribute(attribute, own);
  };
  const argument = call ? call.declaration.block.attributes.get(name) : run.variableValues.get(name);
  const given = argument && evaluateAttribute(argument, call ? instanceEnvironment(run, call) : own);
  const takesDefault = !given || (isNull(given) && truthOf(setting('nullable') ?? OPAQUE) === false);
  return convert((takesDefault ? setting('default') : given) ?? OPAQUE, block.attributes.get('type')?.value, own);
}
