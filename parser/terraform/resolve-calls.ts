import { outcomeWithinLimits } from '../source/index.js';
import { expandCalls } from './call-tree.js';
import type { Declaration, Module, ModuleLoader } from './model.js';
import { createResolver, type Resolved, type Resolver } from './module-resolver.js';
import { textOf } from './blocks.js';
import { localSourceFolder } from './module-source.js';
import type { VariableSetting } from './variable-values.js';

export interface ResolvedCall extends Resolved {
  readonly call: Declaration;
}

/** A call whose source is a relative path. Its folder need not be there. */
export interface LocalCall {
  readonly call: Declaration;
  readonly folder: string;
}

/** The calls that a root leads to, at any depth. A tree that is too big gives those before the limit. */
export function resolveCalls(
  loader: ModuleLoader,
  rootFolder: string,
  variables?: readonly VariableSetting[],
): ResolvedCall[] {
  const root = loader.load(rootFolder);
  const resolve = createResolver(loader, root, variables);
  const calls: ResolvedCall[] = [];
  const noting: Resolver = (scope, call) => {
    const resolved = resolve(scope, call);
    calls.push({ ...resolved, call });
    return resolved;
  };
  outcomeWithinLimits(() => expandCalls(noting, root, []));
  return calls;
}

export const hasComputedSource = ({ calls }: Module): boolean =>
  calls.some(({ block }) => textOf(block.attributes.get('source')?.value) === undefined);

/**
 * The local calls that the modules in `folders` make. A source that comes from a variable counts with its default, and
 * with what a variable file, a flag or a caller sets when one of `roots` is run.
 */
export function localCalls(
  loader: ModuleLoader,
  folders: readonly string[],
  roots: readonly string[] = folders,
  variables?: readonly VariableSetting[],
): LocalCall[] {
  const modules = folders.flatMap((folder) => loader.load(folder) ?? []);
  const written = modules.flatMap((module) =>
    module.calls.map((call) => ({ call, folder: localSourceFolder(module, call) })),
  );
  const set = modules.some(hasComputedSource) ? roots.flatMap((root) => resolveCalls(loader, root, variables)) : [];
  return [...written, ...set].flatMap(({ call, folder }) => (folder === undefined ? [] : [{ call, folder }]));
}
