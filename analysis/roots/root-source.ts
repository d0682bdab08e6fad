import {
  createModuleLoader,
  fileName,
  isConfigurationPath,
  isLockPath,
  isVariablesPath,
  joinPath,
  sourceKey,
  type Module,
  type ModuleLoader,
  type Span,
} from '../../parser/index.js';
import { OPAQUE } from '../evaluate/index.js';
import type { Given } from '../predict/index.js';
import type { Unit } from './terragrunt/index.js';

/** What Terraform gets to see of a root. */
export interface RootSource {
  readonly loader: ModuleLoader;
  /** Undefined when a unit's module is not at hand. */
  readonly folder: string | undefined;
  /** For each file that Terragrunt writes or copies there: where a place in it comes from. */
  readonly origins: ReadonlyMap<string, (start: number) => Pick<Span, 'file' | 'start'>>;
  readonly unit: Unit | undefined;
}

/** Terragrunt runs Terraform in a copy of the module, with the unit's own files and the generated ones added. */
export function sourceOfRoot(loader: ModuleLoader, root: string, unit: Unit | undefined): RootSource {
  const origins = new Map<string, (start: number) => Pick<Span, 'file' | 'start'>>();
  if (!unit) return { loader, folder: root, origins, unit };
  const downloaded = unit.remoteSource && loader.givenModules.get(sourceKey(unit.remoteSource))?.folder;
  const folder = unit.moduleFolder ?? downloaded;
  if (folder === undefined) return { loader, folder, origins, unit };

  const { files } = loader;
  const added = new Map<string, string>();
  for (const file of folder === root ? [] : loader.pathsIn(root)) {
    if (!isConfigurationPath(file) && !isVariablesPath(file) && !isLockPath(file)) continue;
    added.set(joinPath(folder, fileName(file)), files.get(file) ?? '');
    origins.set(joinPath(folder, fileName(file)), (start) => ({ file, start }));
  }
  const isMissing = folder !== root && !loader.pathsIn(folder).some(isConfigurationPath);
  if (isMissing && !added.size) return { loader, folder: undefined, origins, unit };
  for (const { name, text, span, overwrites } of unit.generated) {
    const path = joinPath(folder, name);
    if (!overwrites && (files.has(path) || added.has(path))) continue;
    added.set(path, text);
    origins.set(path, () => span);
  }
  if (!added.size) return { loader, folder, origins, unit };
  return { loader: createModuleLoader(new Map([...files, ...added]), loader.modules), folder, origins, unit };
}

/** A variable that the unit may set has no known value, whatever its default. */
export function inputsOfRoot({ unit }: RootSource, module: Module | undefined): Given['inputs'] {
  if (!unit || unit.hasAllInputs) return unit?.inputs;
  const variables = [...(module?.declarations.values() ?? [])].filter(({ kind }) => kind === 'variable');
  return new Map([...variables.map(({ name }) => [name, OPAQUE] as const), ...unit.inputs]);
}
