// A local value that reads no input is the same in every instance of its module, however many there are.
import { addToGroup, declarationsOfKind, derivedOf, type Declaration, type Module } from '../../parser/index.js';
import { isSpelledOut, type Value } from '../evaluate/index.js';
import type { ModuleInstance, Run } from './model.js';

/** The locals that read only literals, files and each other. */
function selfContainedIn(module: Module): ReadonlySet<Declaration> {
  const locals = declarationsOfKind(module, 'local');
  const readers = new Map<string, Declaration[]>();
  for (const local of locals) for (const { target } of local.references) addToGroup(readers, target, local);
  const isLocal = (address: string): boolean => module.declarations.get(address)?.kind === 'local';
  const varying = new Set(locals.filter(({ references }) => references.some(({ target }) => !isLocal(target))));
  for (const local of varying) for (const reader of readers.get(local.address) ?? []) varying.add(reader);
  return new Set(locals.filter((local) => !varying.has(local)));
}

const noConstants = (): Map<Declaration, Value> => new Map();

/** Only a constant is shared. Any other value says where it comes from, which differs between instances. */
export function sharedIfConstant(run: Run, module: ModuleInstance, local: Declaration, compute: () => Value): Value {
  const source = module.call && module.scope.module;
  if (!source || !derivedOf(source, selfContainedIn).has(local)) return compute();
  const constants = derivedOf(run, noConstants);
  const value = constants.get(local) ?? compute();
  if (isSpelledOut(value)) constants.set(local, value);
  return value;
}
