import {
  fileName,
  isConfigurationPath,
  isVariablesPath,
  joinPath,
  pathsByFolder,
  readGivenModules,
  sourceKey,
  type Files,
  type Module,
  type Span,
} from '../../parser/index.js';
import { OPAQUE } from '../evaluate/index.js';
import type { Given } from '../predict/index.js';
import type { Unit } from './terragrunt/index.js';

/** What Terraform gets to see of a root. */
export interface RootSource {
  readonly files: Files;
  /** Undefined when a unit's module is not at hand. */
  readonly folder: string | undefined;
  /** For each file that Terragrunt writes or copies there: where a place in it comes from. */
  readonly origins: ReadonlyMap<string, (start: number) => Pick<Span, 'file' | 'start'>>;
  readonly unit: Unit | undefined;
}

/** Terragrunt runs Terraform in a copy of the module, with the unit's own files and the generated ones added. */
export function sourceOfRoot(files: Files, root: string, unit: Unit | undefined): RootSource {
  const origins = new Map<string, (start: number) => Pick<Span, 'file' | 'start'>>();
  if (!unit) return { files, folder: root, origins, unit };
  const downloaded = unit.remoteSource && readGivenModules(files).get(sourceKey(unit.remoteSource))?.folder;
  const folder = unit.moduleFolder ?? downloaded;
  if (folder === undefined) return { files, folder, origins, unit };

  const added = new Map<string, string>();
  for (const file of folder === root ? [] : (pathsByFolder(files).get(root) ?? [])) {
    if (!isConfigurationPath(file) && !isVariablesPath(file)) continue;
    added.set(joinPath(folder, fileName(file)), files.get(file) ?? '');
    origins.set(joinPath(folder, fileName(file)), (start) => ({ file, start }));
  }
  const isMissing = folder !== root && !pathsByFolder(files).get(folder)?.some(isConfigurationPath);
  if (isMissing && !added.size) return { files, folder: undefined, origins, unit };
  for (const { name, text, span, overwrites } of unit.generated) {
    const path = joinPath(folder, name);
    if (!overwrites && (files.has(path) || added.has(path))) continue;
    added.set(path, text);
    origins.set(path, () => span);
  }
  return { files: added.size ? new Map([...files, ...added]) : files, folder, origins, unit };
}

/** A variable that the unit may set has no known value, whatever its default. */
export function inputsOfRoot({ unit }: RootSource, module: Module | undefined): Given['inputs'] {
  if (!unit || unit.hasAllInputs) return unit?.inputs;
  const variables = [...(module?.declarations.values() ?? [])].filter(({ kind }) => kind === 'variable');
  return new Map([...variables.map(({ name }) => [name, OPAQUE] as const), ...unit.inputs]);
}
