import { parseAddress } from '../address/index.js';
import type { Attribute } from '../hcl/index.js';
import { sourceKey } from './given-modules.js';
import { readManifest, type Installed } from './manifest.js';
import { textOf } from './meta-arguments.js';
import type { Declaration, Module, ModuleLoader, Scope } from './model.js';
import {
  folderOfSource,
  constantText,
  isLocalSource,
  sourceOfCall,
  type ModuleSource,
  type VariableText,
} from './module-source.js';
import { readVariableValues, type VariableSetting } from './variable-values.js';
import { satisfiesConstraint } from './version-constraint.js';

/** Where a call's source is, if anywhere. */
export interface Resolved {
  readonly asked: ModuleSource | undefined;
  readonly module: Module | undefined;
  readonly isLocal: boolean;
  /** Where a relative source leads, whether or not anything is there. */
  readonly folder?: string | undefined;
  /** Why a download failed. */
  readonly failure?: string | undefined;
  /** What was downloaded, when the call now asks for something else. */
  readonly staleAt?: string | undefined;
}

export type Resolver = (scope: Scope, call: Declaration) => Resolved;

const refOf = (source = ''): string | undefined => /[?&]ref=([^&]+)/.exec(source)?.[1];

function staleAt(asked: ModuleSource | undefined, { source, version }: Installed): string | undefined {
  if (version && asked?.version && !satisfiesConstraint(version, asked.version)) return version;
  return asked && refOf(source) !== refOf(asked.source) ? refOf(source) : undefined;
}

/** Looks at the call's path, then among the given modules, then at what `terraform init` or a plan file holds. */
export function createResolver(
  loader: ModuleLoader,
  root: Module | undefined,
  variables?: readonly VariableSetting[],
): Resolver {
  const { files, givenModules } = loader;
  const manifest = readManifest(files, root?.folder ?? '.');
  let rootValues: ReadonlyMap<string, Attribute> | undefined;

  const variablesOf =
    ({ caller }: Scope): VariableText =>
    (name) => {
      if (!caller) return textOf((rootValues ??= readVariableValues(loader, root, variables).values).get(name)?.value);
      const { module } = caller.scope;
      return module && constantText(module, caller.call.block.attributes.get(name)?.value, variablesOf(caller.scope));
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
    const module = installed && loader.load(installed.folder);
    return { asked, isLocal, folder, module, failure: given?.failure, staleAt: module && staleAt(asked, installed) };
  };
}
