import {
  providerAddress,
  providerKeyOf,
  providerNames,
  type Configuration,
  type Declaration,
  type Declared,
  type Module,
} from '../../../parser/index.js';
import { bundledTable, loadBundledTable } from './bundled.js';
import { givenTable, loadGivenTable } from './given.js';
import type { Schema } from './schema.js';
import { schemaInTable, type ObjectKind } from './table.js';

const isObjectKind = (kind: string): kind is ObjectKind =>
  kind === 'resource' || kind === 'data' || kind === 'ephemeral';

function providerOf(module: Module | undefined, { type, block }: Declaration): string {
  return providerNames(providerAddress(module, providerKeyOf(type, block).name)).qualified;
}

/**
 * The schema of a resource, data source or ephemeral resource; undefined when no table has it. With `other`, that of
 * another type of the same provider.
 */
export function schemaOf(
  { files }: Configuration,
  { scope, declaration }: Declared,
  other?: { readonly kind: ObjectKind; readonly type: string },
): Schema | undefined {
  const { kind, type } = other ?? declaration;
  if (!isObjectKind(kind)) return undefined;
  const provider = providerOf(scope.module, declaration);
  const table = givenTable(files, provider) ?? bundledTable(provider);
  return table && schemaInTable(table, kind, type);
}

const providersByModule = new WeakMap<Module, ReadonlySet<string>>();

function providersIn(module: Module): ReadonlySet<string> {
  const known = providersByModule.get(module);
  if (known) return known;
  const providers = new Set<string>();
  const plainTypes = new Set<string>();
  for (const declaration of module.declarations.values()) {
    const namesProvider = declaration.block.attributes.has('provider');
    if (!isObjectKind(declaration.kind) || (!namesProvider && plainTypes.has(declaration.type))) continue;
    if (!namesProvider) plainTypes.add(declaration.type);
    providers.add(providerOf(module, declaration));
  }
  providersByModule.set(module, providers);
  return providers;
}

/** Loads the tables that `schemaOf` needs for this configuration, and no others. */
export async function loadSchemas({ files, scopes }: Configuration): Promise<void> {
  const providers = new Set([...scopes.values()].flatMap(({ module }) => (module ? [...providersIn(module)] : [])));
  const load = async (provider: string): Promise<void> => {
    if (!(await loadGivenTable(files, provider))) await loadBundledTable(provider);
  };
  await Promise.all([...providers].map(load));
}
