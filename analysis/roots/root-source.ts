import {
  createModuleLoader,
  fileName,
  isConfigurationPath,
  isFromEnvironment,
  isLockPath,
  isVariablesPath,
  joinPath,
  sourceKey,
  type Module,
  type ModuleLoader,
  type Span,
  type VariableSetting,
} from '../../parser/index.js';
import type { Given } from '../predict/index.js';
import type { Unit } from './terragrunt/index.js';

type Origins = Map<string, (start: number) => Pick<Span, 'file' | 'start'>>;

/** What Terraform gets to see of a root. */
export interface RootSource {
  readonly root: string;
  readonly loader: ModuleLoader;
  /** Undefined when a unit's module is not at hand. */
  readonly folder: string | undefined;
  /** For each file that Terragrunt writes or copies there: where a place in it comes from. */
  readonly origins: ReadonlyMap<string, (start: number) => Pick<Span, 'file' | 'start'>>;
  readonly unit: Unit | undefined;
  /** Those that were given for every root, with the unit's own. */
  readonly variables: readonly VariableSetting[];
  readonly inputs: Given['inputs'];
}

const reachesTerraform = (path: string): boolean =>
  isConfigurationPath(path) || isVariablesPath(path) || isLockPath(path);

/** How the folder that Terraform runs in differs from the module's own. A file without a text is left out. */
function changesIn(
  loader: ModuleLoader,
  unit: Unit,
  folder: string,
  origins: Origins,
): Map<string, string | undefined> {
  const changes = new Map<string, string | undefined>();
  const textOf = (path: string): string | undefined => (changes.has(path) ? changes.get(path) : loader.files.get(path));
  for (const path of folder === unit.moduleFolder ? loader.pathsIn(folder) : [])
    if (reachesTerraform(path) && !unit.isCopied(path)) changes.set(path, undefined);
  for (const file of folder === unit.filesFolder ? [] : loader.pathsIn(unit.filesFolder)) {
    if (!reachesTerraform(file) || !unit.isCopied(file)) continue;
    changes.set(joinPath(folder, fileName(file)), loader.files.get(file));
    origins.set(joinPath(folder, fileName(file)), (start) => ({ file, start }));
  }
  for (const { name, text, span, overwrites } of unit.generated) {
    const path = joinPath(folder, name);
    if (!overwrites && textOf(path) !== undefined) continue;
    changes.set(path, text);
    origins.set(path, () => span);
  }
  for (const { path, text, origin } of unit.extra.variableFiles) {
    if (textOf(path) !== text) changes.set(path, text);
    if (origin) origins.set(path, () => origin);
  }
  return changes;
}

function withChanges(loader: ModuleLoader, changes: ReadonlyMap<string, string | undefined>): ModuleLoader {
  if (!changes.size) return loader;
  const files = new Map(loader.files);
  for (const [path, text] of changes) {
    if (text === undefined) files.delete(path);
    else files.set(path, text);
  }
  return createModuleLoader(files, loader.modules);
}

/** A variable that the unit may set has no known value, whatever its default. */
function untoldInputs({ inputs }: Unit, module: Module | undefined): VariableSetting[] {
  if (inputs.isWhole || !module) return [];
  return [...module.declarations.values()]
    .filter(({ kind, name }) => kind === 'variable' && !inputs.values.has(name))
    .map(({ name }) => ({ name, value: undefined, isFromEnvironment: true }));
}

/** The caller's environment goes before `inputs`, and `env_vars` before both. The caller's flags come last. */
function variablesOf(unit: Unit, module: Module | undefined, given: readonly VariableSetting[]): VariableSetting[] {
  return [
    ...untoldInputs(unit, module),
    ...unit.inputs.settings,
    ...given.filter(isFromEnvironment),
    ...unit.extra.variables,
    ...given.filter((setting) => !isFromEnvironment(setting)),
  ];
}

function folderOfModule({ givenModules, pathsIn }: ModuleLoader, unit: Unit): string | undefined {
  const folder = unit.moduleFolder ?? (unit.remoteSource && givenModules.get(sourceKey(unit.remoteSource))?.folder);
  if (folder === undefined || folder === unit.filesFolder) return folder;
  return pathsIn(folder).some(isConfigurationPath) ? folder : undefined;
}

/** Terragrunt runs Terraform in a copy of the module, with the unit's own files and the generated ones added. */
export function sourceOfRoot(
  loader: ModuleLoader,
  root: string,
  unit: Unit | undefined,
  variables: readonly VariableSetting[],
): RootSource {
  const origins: Origins = new Map();
  const folder = unit ? folderOfModule(loader, unit) : root;
  if (!unit || folder === undefined) return { root, loader, folder, origins, unit, variables, inputs: undefined };
  const own = withChanges(loader, changesIn(loader, unit, folder, origins));
  const inputs = unit.inputs.values;
  return {
    root,
    loader: own,
    folder,
    origins,
    unit,
    variables: variablesOf(unit, own.load(folder), variables),
    inputs,
  };
}

/** Where the user wrote what Terragrunt copies or generates. */
export function writtenAt({ origins }: RootSource, span: Span): Span {
  const { file, start } = origins.get(span.file)?.(span.start) ?? span;
  return { file, start, end: start + span.end - span.start };
}
