import { printKey, withoutInstanceKeys, type Declared, type Scope } from '../../parser/index.js';
import type { Environment } from '../evaluate/index.js';
import type { Instance, ModuleInstance, Run } from './model.js';

export function createModuleInstance(
  run: Pick<Run, 'configuration' | 'given' | 'memo' | 'resolve'>,
  scope: Scope,
  call: Instance | undefined,
  siblings: number,
): ModuleInstance {
  const { root } = run.configuration;
  const module: ModuleInstance = {
    scope,
    call,
    siblings,
    surroundings: {
      meter: run.memo,
      resolve: (reference, environment) => run.resolve(module, reference, environment),
      runtime: run.given.runtime,
      folder: root.module?.folder ?? '.',
    },
    values: new Map(),
    repetitions: new Map(),
  };
  return module;
}

export function moduleEnvironment({ surroundings }: ModuleInstance): Environment {
  return { surroundings, file: '', names: undefined, repeats: 1 };
}

export function instanceEnvironment({ module, names, declaration }: Instance): Environment {
  return { surroundings: module.surroundings, file: declaration.span.file, names, repeats: 1 };
}

export const nodeIdOf = ({ module, declaration }: Instance): string => module.scope.prefix + declaration.address;

export const declaredOf = ({ module, declaration }: Instance): Declared => ({ scope: module.scope, declaration });

export function addressOf({ module: { call }, declaration, key }: Instance): string {
  return `${call ? `${addressOf(call)}.` : ''}${declaration.address}${printKey(key)}`;
}

/** Whether any of the addresses names the instance, or some of those that it is a sample of. */
export function isNamedBy(addresses: readonly string[], instance: Instance): 'all' | 'some' | undefined {
  if (!addresses.length) return undefined;
  const [id, own] = [nodeIdOf(instance), addressOf(instance)];
  const named = addresses.filter((address) => withoutInstanceKeys(address) === id);
  if (named.some((address) => address === id || address === own || own.startsWith(`${address}[`))) return 'all';
  return named.length && instance.isSample ? 'some' : undefined;
}

/** The calls above `module` that a value only Terraform has may leave without instances. */
export function doubtfulCalls({ call }: ModuleInstance): Instance[] {
  return call ? [...(call.surelyExists ? [] : [call]), ...doubtfulCalls(call.module)] : [];
}

/** Whether it is there for every value of the variables that the source lacks, and so is each call above it. */
export const existsForSure = ({ surelyExists, module: { call } }: Instance): boolean =>
  surelyExists && (!call || existsForSure(call));
