import { derivedOf, functionCallsIn, modulesOf, type Configuration, type Module } from '../../parser/index.js';
import { librariesFor, loadFunctions, type FunctionRuntime, type Library } from '../evaluate/index.js';
import { loadSchemas, type OpenTables, type Schemas } from '../knowledge/index.js';

/** All that evaluating a configuration needs besides its source and its variables. */
export interface Runtime extends FunctionRuntime {
  readonly schemas: Schemas;
}

/** What a project gives to each of its runtimes. */
export interface Supplies extends Omit<FunctionRuntime, 'functions'> {
  readonly tables: OpenTables;
}

const librariesOf = (module: Module): Library[] => [...functionCallsIn(module).values()].flatMap(librariesFor);

/** Loads what this configuration's calls and types need, and nothing else. */
export async function loadRuntime(
  configuration: Configuration,
  { dataFiles, documents, tables }: Supplies,
): Promise<Runtime> {
  const libraries = modulesOf(configuration.scopes).flatMap((module) => derivedOf(module, librariesOf));
  const [functions, schemas] = await Promise.all([loadFunctions(libraries), loadSchemas(configuration, tables)]);
  return { functions, schemas, dataFiles, documents };
}
