import { parseAddress } from '../address/index.js';
import type { Attribute } from '../hcl/index.js';
import { remembered } from '../source/index.js';
import { sourceKey } from './given-modules.js';
import { readManifest } from './manifest.js';
import { textOf } from './blocks.js';
import type { Declaration, Module, ModuleLoader, Scope } from './model.js';
import {
  folderOfSource,
  constantText,
  isLocalSource,
  sourceOfCall,
  type ModuleSource,
  type VariableText,
} from './module-source.js';
import { staleness } from './staleness.js';
import { readVariableValues, type VariableSetting } from './variable-values.js';

/** Where a call's source is, if anywhere. */
export interface Resolved {
  readonly asked: ModuleSource | undefined;
  readonly module: Module | undefined;
  readonly isLocal: boolean;
  /** Where a relative source leads, whether or not anything is there. */
  readonly folder?: string | undefined;
  /** Why a download failed. */
  readonly failure?: string | undefined;
  /** Why the downloaded copy is not used. */
  readonly staleness?: string | undefined;
}

export type Resolver = (scope: Scope, call: Declaration) => Resolved;

/** Looks at the call's path, then among the given modules, then at what `terraform init` or a plan file holds. */
export function createResolver(
  loader: ModuleLoader,
  root: Module | undefined,
  variables?: readonly VariableSetting[],
): Resolver {
  const { files, givenModules } = loader;
  const manifest = readManifest(files, root?.folder ?? '.');
  let rootValues: ReadonlyMap<string, Attribute> | undefined;

  const textOfVariable = ({ caller }: Scope, name: string): ReturnType<VariableText> => {
    if (!caller) {
      const given = (rootValues ??= readVariableValues(loader, root, variables).values).get(name);
      return given && (textOf(given.value) ?? null);
    }
    const { module } = caller.scope;
    const argument = caller.call.block.attributes.get(name);
    return module && argument && (constantText(module, argument.value, variablesOf(caller.scope)) ?? null);
  };

  // Calls that each pass on a variable twice would otherwise double the work at each level.
  const texts = new Map<Scope, Map<string, ReturnType<VariableText>>>();
  const variablesOf = (scope: Scope): VariableText => {
    const known = remembered(texts, scope, () => new Map<string, ReturnType<VariableText>>());
    return (name) => remembered(known, name, () => textOfVariable(scope, name));
  };

  return (scope, call) => {
    const asked = scope.module && sourceOfCall(scope.module, call, variablesOf(scope));
    const isLocal = !!asked && isLocalSource(asked.source);
    const folder = isLocal ? folderOfSource(scope.module, asked.source) : undefined;
    const local = folder === undefined ? undefined : loader.load(folder);
    if (local) return { asked, isLocal, folder, module: local };
    const given = asked && givenModules.get(sourceKey(asked));
    if (given?.folder) return { asked, isLocal: false, folder, module: loader.load(given.folder) };
    const key = parseAddress(scope.prefix + call.address)
      .module.map(({ name }) => name)
      .join('.');
    const installed = isLocal ? undefined : manifest.get(key);
    const stale = asked && installed && staleness(asked, installed);
    const module = installed && !stale ? loader.load(installed.folder) : undefined;
    return { asked, isLocal, folder, module, failure: given?.failure, staleness: stale };
  };
}
