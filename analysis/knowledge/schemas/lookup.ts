import {
  derivedOf,
  modulesOf,
  providerAddress,
  providerKeyOf,
  providerNames,
  remembered,
  type Block,
  type Cache,
  type Configuration,
  type Declaration,
  type Declared,
  type Files,
  type Module,
} from '../../../parser/index.js';
import { bundledTableName, loadBundledTable, loadReplacements } from './bundled.js';
import { givenTablePath, readGivenTable } from './given.js';
import type { ReplacementTable } from './replacements.js';
import type { ProviderTypes, Schema } from './schema.js';
import {
  configurationInTable,
  openTable,
  schemaInTable,
  type ObjectKind,
  type OpenTable,
  type ProviderTable,
} from './table.js';

/** The tables of one configuration, by provider. */
export type Schemas = ReadonlyMap<string, OpenTable | undefined>;

/** A bundled table by its name, and a given one by its text. */
export type OpenTables = Cache<string, Promise<OpenTable>>;

const isObjectKind = (kind: string): kind is ObjectKind =>
  kind === 'resource' || kind === 'data' || kind === 'ephemeral';

function providerOf(module: Module | undefined, { type, block }: Declaration): string {
  return providerNames(providerAddress(module, providerKeyOf(type, block).name)).qualified;
}

/** The schema of a resource, data source or ephemeral resource; undefined when no table has it. */
export function schemaOf(schemas: Schemas, { scope, declaration }: Declared): Schema | undefined {
  const { kind, type } = declaration;
  if (!isObjectKind(kind)) return undefined;
  const table = schemas.get(providerOf(scope.module, declaration));
  return table && schemaInTable(table, kind, type);
}

function resourceTypesOf(table: OpenTable): ProviderTypes {
  return {
    names: () => Object.keys(table.types.resource),
    schemaOf: (type) => schemaInTable(table, 'resource', type),
    derived: new Map(),
  };
}

/** The resource types of a declaration's provider; undefined when no table has them. */
export function providerTypesOf(schemas: Schemas, { scope, declaration }: Declared): ProviderTypes | undefined {
  const table = schemas.get(providerOf(scope.module, declaration));
  return table && derivedOf(table, resourceTypesOf);
}

/** Whether the tables beside this one speak of its type. A schema that the user gave tells nothing of behaviour. */
export function hasFactsOn(schemas: Schemas, declared: Declared): boolean {
  const provider = providerOf(declared.scope.module, declared.declaration);
  return bundledTableName(provider) !== undefined && schemaOf(schemas, declared) !== undefined;
}

export function replacementsOf(schemas: Schemas, { scope, declaration }: Declared): ReplacementTable | undefined {
  return schemas.get(providerOf(scope.module, declaration))?.replacements;
}

function providersIn(module: Module): ReadonlySet<string> {
  const objects = module.typeGroups.flatMap(({ members }) => members.find(({ kind }) => isObjectKind(kind)) ?? []);
  return new Set(objects.map((declaration) => providerOf(module, declaration)));
}

/** What forces replacement is bundled apart, so it holds beside a schema that the user gave too. */
async function opened(provider: string, loading: Promise<ProviderTable>): Promise<OpenTable> {
  const [table, replacements] = await Promise.all([loading, loadReplacements(provider)]);
  return { ...openTable(table), replacements };
}

/** One that the user gave goes before the bundled one. */
async function tableOf(files: Files, provider: string, tables: OpenTables): Promise<OpenTable | undefined> {
  const path = givenTablePath(provider);
  const text = files.get(path);
  if (text !== undefined) return remembered(tables, text, () => opened(provider, readGivenTable(path, text)));
  const name = bundledTableName(provider);
  if (name === undefined) return undefined;
  return remembered(tables, name, () => opened(provider, loadBundledTable(name)));
}

/** The schema of a top-level block, a `provider` block too, in a module that no root need call. */
export async function loadBlockSchema(
  files: Files,
  module: Module | undefined,
  block: Block,
  tables: OpenTables,
): Promise<Schema | undefined> {
  const {
    type: kind,
    labels: [label = ''],
  } = block;
  if (kind !== 'provider' && !isObjectKind(kind)) return undefined;
  const name = kind === 'provider' ? label : providerKeyOf(label, block).name;
  const table = await tableOf(files, providerNames(providerAddress(module, name)).qualified, tables);
  return table && (kind === 'provider' ? configurationInTable(table) : schemaInTable(table, kind, label));
}

/** Throws an `InputError` for a given table that is damaged. */
export async function loadSchemas({ files, scopes }: Configuration, tables: OpenTables): Promise<Schemas> {
  const providers = new Set(modulesOf(scopes).flatMap((module) => [...derivedOf(module, providersIn)]));
  const entries = [...providers].map(async (provider) => [provider, await tableOf(files, provider, tables)] as const);
  return new Map(await Promise.all(entries));
}
