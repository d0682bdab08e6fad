import {
  findRoots,
  folderOf,
  isBorrowedPath,
  isConfigurationPath,
  isTerragruntEntry,
  type ModuleLoader,
} from '../../parser/index.js';
import type { DataFiles, DecodedDocuments } from '../evaluate/index.js';
import type { DiskPlace, ProcessEnvironment } from './place.js';
import type { Unit } from './terragrunt/index.js';
import { callsOfUnits } from './unit-calls.js';

/** The root modules of a workspace. */
export interface Survey {
  readonly disk: DiskPlace;
  readonly roots: readonly string[];
  /** With those that are no roots, since stacks only copy them. */
  readonly units: ReadonlyMap<string, Unit>;
  /** The paths that units ask for. */
  readonly readByUnits: ReadonlySet<string>;
}

/** Terragrunt units are roots, and a module that one of them uses is not. `text` may fetch a file that is not read yet. */
export async function surveyRoots(
  loader: ModuleLoader,
  disk: DiskPlace,
  dataFiles: DataFiles,
  documents: DecodedDocuments,
  processEnvironment: ProcessEnvironment = () => undefined,
): Promise<Survey> {
  const found = findRoots(loader);
  const readByUnits = new Set<string>();
  const entries = [...loader.files.keys()].filter((path) => isTerragruntEntry(path) && !isBorrowedPath(path));
  if (!entries.length) return { disk, roots: found, units: new Map(), readByUnits };
  const text = (path: string): string | undefined => {
    readByUnits.add(path);
    return dataFiles.text(path);
  };
  const { readUnits } = await import('./terragrunt/index.js');
  const { units, roots } = await readUnits(entries, { ...dataFiles, text }, disk, documents, processEnvironment);

  // Configuration that units read is what they generate files from.
  const used = new Set<string | undefined>([...readByUnits].filter(isConfigurationPath).map(folderOf));
  for (const { folder, filesFolder, moduleFolder } of units.values())
    used.add(folder).add(filesFolder).add(moduleFolder);
  for (const { folder } of callsOfUnits(loader, [...units.values()], [])) used.add(folder);
  return { disk, roots: [...roots, ...found.filter((folder) => !used.has(folder))], units, readByUnits };
}
