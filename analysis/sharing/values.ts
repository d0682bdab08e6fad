import { parse } from 'jsonc-parser';
import { folderOf, inputKind, isInputPath, isLockPath, joinPath, keptOf, type Files } from '../../parser/index.js';
import type { TextEdit } from '../editing/index.js';
import {
  isDocument,
  isSettingsPath,
  isTemplatePath,
  isVariablesFile,
  UNHELD_FILES,
  withUnheld,
} from '../project/index.js';
import type { Inputs, SimulatedStep } from './inputs.js';

function namedInSettings(path: string, text: string): string[] {
  const named = (parse(text) as { readonly varFile?: unknown } | null | undefined)?.varFile;
  return Array.isArray(named) ? named.map((name) => joinPath(folderOf(path), String(name))) : [];
}

/** By their names, which a copy such as `prod.tfvars.bak` keeps, or because they are used as such. */
export function variableFilesOf({ files, varFiles = [] }: Pick<Inputs, 'files' | 'varFiles'>): Set<string> {
  const paths = [...files].flatMap(([path, text]) => {
    if (isSettingsPath(path)) return namedInSettings(path, text);
    return isVariablesFile(path) || /\.tfvars[.~_-][^/]*$/.test(path) ? [path] : [];
  });
  return new Set([...paths, ...varFiles]);
}

/** A file that only a function reads. */
function isData(path: string, text: string): boolean {
  const isSource =
    isInputPath(path) || isLockPath(path) || isTemplatePath(path) || isSettingsPath(path) || path === UNHELD_FILES;
  return !isSource && !isDocument(inputKind(text));
}

/** Variable files, and the data files that functions read. Either may hold secrets, which source should not. */
export function valueFilesOf(inputs: Pick<Inputs, 'files' | 'varFiles'>): string[] {
  const variableFiles = variableFilesOf(inputs);
  return [...inputs.files]
    .filter(([path, text]) => variableFiles.has(path) || isData(path, text))
    .map(([path]) => path);
}

/** A part of a fix is no fix, so a simulation that edits a file which is left out goes with it. */
export function simulationWithout(
  simulation: readonly SimulatedStep[],
  isLeftOut: (path: string) => boolean,
): readonly SimulatedStep[] {
  const isAdrift = ({ file }: TextEdit): boolean => isLeftOut(file);
  return simulation.some(({ edits }) => edits.some(isAdrift)) ? [] : simulation;
}

/** What a link holds unless more is asked for. The names of data files stay, so that a `fileset` finds the same. */
export function withoutValues(inputs: Inputs): Inputs {
  const leftOut = new Set(valueFilesOf(inputs));
  const kept = new Map([...inputs.files].filter(([path]) => !leftOut.has(path)));
  const data = [...leftOut].filter((path) => !isVariablesFile(path));
  const files = withUnheld(kept, data);
  const simulation = simulationWithout(inputs.simulation, (path) => leftOut.has(path));
  return { ...inputs, files, simulation, varFiles: inputs.varFiles?.filter((path) => files.has(path)) };
}

/** The files that hold something which Terraform printed, each with what may be kept of it. */
export function printedIn(files: Files): Files {
  const kept = [...files].map(([path, text]) => [path, keptOf(path, text)] as const);
  return new Map(kept.filter(([path, text]) => text !== files.get(path)));
}

/** No choice brings these values into a link or a saved diagnosis. */
export function withoutPrintedValues<T extends Inputs>(inputs: T): T {
  const kept = printedIn(inputs.files);
  if (!kept.size) return inputs;
  const simulation = simulationWithout(inputs.simulation, (path) => kept.has(path));
  return { ...inputs, files: new Map([...inputs.files, ...kept]), simulation };
}
