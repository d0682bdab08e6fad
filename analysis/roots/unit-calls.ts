import {
  hasComputedSource,
  resolveCalls,
  type ModuleLoader,
  type ResolvedCall,
  type VariableSetting,
} from '../../parser/index.js';
import { placeInUnit, sourceOfRoot, type RootSource } from './root-source.js';
import type { Unit } from './terragrunt/index.js';

function addsCalls(loader: ModuleLoader, { filesFolder, moduleFolder, generated }: Unit): boolean {
  const hasOwn = filesFolder !== moduleFolder && !!loader.load(filesFolder)?.calls.length;
  return hasOwn || generated.some(({ text }) => /\bmodule\b/.test(text));
}

/** A call of a folder below the module is one of that folder in the unit too. */
function callsIn(source: RootSource): ResolvedCall[] {
  if (source.folder === undefined) return [];
  return resolveCalls(source.loader, source.folder, source.variables).flatMap((call) => {
    const folder = call.folder && placeInUnit(source, call.folder);
    return folder ? [call, { ...call, folder }] : [call];
  });
}

/** The calls that units' modules make, where a unit may change them: by its inputs, its own files or generated ones. */
export function callsOfUnits(
  loader: ModuleLoader,
  units: readonly Unit[],
  variables: readonly VariableSetting[],
): ResolvedCall[] {
  const takesInputs =
    units.length > 0 && loader.folders.flatMap((folder) => loader.load(folder) ?? []).some(hasComputedSource);
  return units
    .filter((unit) => takesInputs || addsCalls(loader, unit))
    .map((unit) => sourceOfRoot(loader, unit.folder, unit, variables))
    .flatMap(callsIn);
}
