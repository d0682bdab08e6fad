import {
  addToGroup,
  distinct,
  fileName,
  folderOf,
  isUnitPath,
  joinPath,
  remembered,
  STACK_FILE,
  type ParsedFile,
} from '../../../parser/index.js';
import {
  librariesFor,
  loadFunctions,
  type DataFiles,
  type DecodedDocuments,
  type Library,
} from '../../evaluate/index.js';
import { pathInWorkspace, type DiskPlace, type ProcessEnvironment } from '../place.js';
import type { Repository, Unit } from './model.js';
import { parseTerragrunt } from './schema.js';
import { foldersAround, stackedFiles, type Copy } from './stacked-files.js';
import { expandStacks, sourcesOf, type Expansion } from './stacks.js';
import { readUnit, unreadUnit } from './unit.js';

export interface Units {
  /** By folder. A `terragrunt.hcl` that others include is no unit. */
  readonly units: ReadonlyMap<string, Unit>;
  /** All but those which are only there for stacks to copy. */
  readonly roots: readonly string[];
}

/** A loop through a unit may run through any that it waits for, so their gaps are its own too. */
function inheritGaps(units: Map<string, Unit>): void {
  const dependents = new Map<string, Unit[]>();
  for (const unit of units.values()) for (const { folder } of unit.dependencies) addToGroup(dependents, folder, unit);
  const gaps = new Map([...units.values()].flatMap(({ folder, orderGap }) => (orderGap ? [[folder, orderGap]] : [])));
  for (const [folder, orderGap] of gaps) {
    for (const unit of dependents.get(folder) ?? []) {
      if (gaps.has(unit.folder)) continue;
      gaps.set(unit.folder, orderGap);
      units.set(unit.folder, { ...unit, orderGap, diagnostics: [...unit.diagnostics, orderGap] });
    }
  }
}

/** The units in some folders, those of the stacks, and those that they depend on. */
function readWithDependencies(repository: Repository, folders: readonly string[], stacks: Expansion): Units {
  const sources = sourcesOf(stacks);
  const isCopied = (folder: string): boolean => foldersAround(folder).some((each) => sources.has(each));
  const wanted = new Set([...folders.filter((folder) => !isCopied(folder)), ...stacks.units, ...stacks.unread.keys()]);
  const units = new Map<string, Unit>();
  const read = (folder: string): Unit | undefined => {
    const [unit, unread] = [readUnit(repository, folder), stacks.unread.get(folder)];
    if (!unread) return unit;
    return unit ? { ...unit, diagnostics: [...unread, ...unit.diagnostics] } : unreadUnit(folder, unread);
  };
  for (const folder of wanted) {
    const unit = read(folder);
    if (unit) units.set(folder, unit);
    for (const dependency of unit ? [...unit.dependencies, ...unit.unordered] : []) wanted.add(dependency.folder);
  }
  for (const folder of folders.filter((each) => !wanted.has(each))) {
    const unit = read(folder);
    if (unit) units.set(folder, unit);
  }
  const included = [...units.values()].flatMap(({ includes }) => includes);
  for (const path of included.filter(isUnitPath)) units.delete(folderOf(path));
  inheritGaps(units);
  return { units, roots: [...units.keys()].filter((folder) => wanted.has(folder)).sort() };
}

/** The stacks that may generate what a unit waits for. */
function stacksAround({ units }: Units, { text }: DataFiles): string[] {
  const targets = [...units.values()].flatMap(({ dependencies }) => dependencies.map(({ folder }) => folder));
  const missing = new Set(targets.filter((folder) => !units.has(folder)).flatMap(foldersAround));
  return [...missing].filter((folder) => text(joinPath(folder, STACK_FILE)) !== undefined);
}

/** `entries` are the paths of the files of units and stacks. */
export async function readUnits(
  entries: readonly string[],
  dataFiles: DataFiles,
  disk: DiskPlace,
  documents: DecodedDocuments,
  processEnvironment: ProcessEnvironment,
): Promise<Units> {
  const { search } = dataFiles;
  const needed = new Set<Library>();
  const parsedFiles = new Map<string, ParsedFile | undefined>();
  const parseFile = (path: string): ParsedFile | undefined => {
    const text = dataFiles.text(path);
    const parsed = text === undefined ? undefined : parseTerragrunt(path, text);
    for (const library of parsed?.calls.flatMap((call) => librariesFor([call])) ?? []) needed.add(library);
    return parsed;
  };
  const parse = (path: string): ParsedFile | undefined => remembered(parsedFiles, path, () => parseFile(path));
  const folders = distinct(entries.filter(isUnitPath).map(folderOf));
  const stackFolders = new Set(entries.filter((path) => fileName(path) === STACK_FILE).map(folderOf));

  // Which functions and stacks are needed shows only once the paths have been followed, and each may lead to more.
  for (;;) {
    const known = needed.size + stackFolders.size;
    const functions = await loadFunctions(needed);
    const repositoryWith = (copies: ReadonlyMap<string, Copy>): Repository => {
      const files = stackedFiles(dataFiles, copies);
      const ofFunctions: DataFiles = {
        isOutside: (path) => files.isOutside(path.startsWith('~') ? path : pathInWorkspace(disk, '.', path)),
        text: (path) => files.text(pathInWorkspace(disk, '.', path)),
        find: () => [],
        // What stacks generate is not there to be searched.
        ...(search &&
          !copies.size && { search: (folder, ...rest) => search(pathInWorkspace(disk, '.', folder), ...rest) }),
      };
      return { disk, files, parse, processEnvironment, runtime: { functions, dataFiles: ofFunctions, documents } };
    };
    const stacks = expandStacks(repositoryWith, [...stackFolders]);
    const read = readWithDependencies(repositoryWith(stacks.copies), folders, stacks);
    for (const folder of stacksAround(read, dataFiles)) stackFolders.add(folder);
    if (needed.size + stackFolders.size === known) return read;
  }
}
