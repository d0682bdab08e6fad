import {
  fileName,
  findRoots,
  folderOf,
  isBorrowedPath,
  isConfigurationPath,
  UNIT_FILE,
  type Files,
  type ModuleLoader,
} from '../../parser/index.js';
import type { DataFiles, DecodedDocuments } from '../evaluate/index.js';
import type { DiskPlace } from './place.js';
import type { Unit } from './terragrunt/index.js';

/** The root modules of a workspace. */
export interface Survey {
  readonly roots: readonly string[];
  readonly units: ReadonlyMap<string, Unit>;
}

function unitFolders(files: Files): string[] {
  return [...files.keys()].filter((path) => fileName(path) === UNIT_FILE && !isBorrowedPath(path)).map(folderOf);
}

/** Terragrunt units are roots, and a module that one of them uses is not. `text` may fetch a file that is not read yet. */
export async function surveyRoots(
  loader: ModuleLoader,
  disk: DiskPlace,
  { text: textOf, isOutside }: Pick<DataFiles, 'text' | 'isOutside'>,
  documents: DecodedDocuments,
): Promise<Survey> {
  const found = findRoots(loader);
  const candidates = unitFolders(loader.files);
  if (!candidates.length) return { roots: found, units: new Map() };
  // Configuration that units read is what they generate files from.
  const used = new Set<string | undefined>();
  const noting = (path: string): string | undefined => {
    if (isConfigurationPath(path)) used.add(folderOf(path));
    return textOf(path);
  };
  const units = await (
    await import('./terragrunt/index.js')
  ).readUnits(candidates, { text: noting, isOutside }, disk, documents);
  for (const { moduleFolder } of units.values()) used.add(moduleFolder);
  const plain = found.filter((folder) => !used.has(folder) && !units.has(folder));
  return { roots: [...[...units.keys()].sort(), ...plain], units };
}
