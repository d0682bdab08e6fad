import {
  modulesOf,
  providerAddress,
  providerKeyOf,
  providerNames,
  remembered,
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

function providersIn(module: Module): string[] {
  const objects = module.typeGroups.flatMap(({ members }) => members.find(({ kind }) => isObjectKind(kind)) ?? []);
  return objects.map((declaration) => providerOf(module, declaration));
}

const providersByModule = new WeakMap<Module, readonly string[]>();

/** Loads the tables that `schemaOf` needs for this configuration, and no others. */
export async function loadSchemas({ files, scopes }: Configuration): Promise<void> {
  const providers = new Set(
    modulesOf(scopes).flatMap((module) => remembered(providersByModule, module, () => providersIn(module))),
  );
  const load = async (provider: string): Promise<void> => {
    if (!(await loadGivenTable(files, provider))) await loadBundledTable(provider);
  };
  await Promise.all([...providers].map(load));
}
