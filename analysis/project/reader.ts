import {
  checkSize,
  createModuleLoader,
  folderOf,
  isConfigurationPath,
  isJsonPath,
  joinPath,
  parseHcl,
  STACK_FILE,
  STACK_FOLDER,
  UNIT_FILES,
  type Block,
  type Files,
  type ModuleLoader,
} from '../../parser/index.js';
import type { Caches } from './caches.js';
import { addContent, contentsOf, type OpenContents } from './contents.js';
import { isPartOfModule, isSearched, isSourceOfModule } from './file-names.js';
import { unheldIn, Unreadable, type FileSource, type FolderEntry } from './file-source.js';

/** A file or folder that was not read. `reason` completes a sentence about it: "cannot be read: permission denied". */
export interface Skipped {
  readonly path: string;
  readonly reason: string;
}

/** What has been read of a source so far. */
export interface Reader extends OpenContents {
  readonly source: FileSource;
  readonly skipped: Map<string, Skipped>;
  /** For each folder that was read, those inside it that a search goes on to. */
  readonly folders: Map<string, readonly string[]>;
  /** What each of those holds. */
  readonly listings: Map<string, readonly FolderEntry[]>;
  bytes: number;
  /** Undefined once a file has been added that it does not know. */
  loader: ModuleLoader | undefined;
  modules: Caches['modules'];
}

/** `given` count as read, whatever the source holds in their place. */
export function createReader(source: FileSource, given: Files, modules: Caches['modules'] = new Map()): Reader {
  let bytes = 0;
  for (const text of given.values()) bytes += text.length;
  checkSize(given.size, bytes);
  const missed = unheldIn(given).filter(isSourceOfModule);
  const skipped = new Map(missed.map((path) => [path, { path, reason: 'could not be opened with the other files' }]));
  return {
    ...contentsOf(given),
    source,
    skipped,
    folders: new Map(),
    listings: new Map(),
    bytes,
    loader: undefined,
    modules,
  };
}

export function loaderOf(reader: Reader): ModuleLoader {
  reader.loader ??= createModuleLoader(reader.configuration, reader.modules);
  reader.modules = reader.loader.modules;
  return reader.loader;
}

export function addFile(reader: Reader, path: string, text: string): void {
  addContent(reader, path, text);
  reader.loader = undefined;
}

/** What cannot be read is noted, and stops nothing else. */
function attempt<T>({ skipped }: Reader, path: string, read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    skipped.set(path, { path, reason: error.message });
    return undefined;
  }
}

/** Undefined where there is no such file. */
export function readFile(reader: Reader, path: string): string | undefined {
  const { source, files } = reader;
  if (files.has(path)) return files.get(path);
  return attempt(reader, path, () => {
    const size = source.sizeOf(path);
    if (size === undefined) return undefined;
    reader.bytes += size;
    checkSize(files.size + 1, reader.bytes);
    addFile(reader, path, source.read(path));
    return files.get(path);
  });
}

const pathIn = (folder: string, name: string): string => (folder === '.' ? name : `${folder}/${name}`);

/** A generated unit is what its stack says, whatever has been written so far. */
function readStackOf(reader: Reader, folder: string): void {
  const parts = folder.split('/');
  if (parts.includes(STACK_FOLDER))
    readFile(reader, joinPath(...parts.slice(0, parts.indexOf(STACK_FOLDER)), STACK_FILE));
}

function readListed(reader: Reader, path: string): void {
  if (readFile(reader, path) !== undefined || reader.skipped.has(path) || !isSourceOfModule(path)) return;
  reader.skipped.set(path, { path, reason: 'is no file, or is a link that leads to none' });
}

/** Reads the files of one module. */
export function readFolder(reader: Reader, folder: string): void {
  if (reader.folders.has(folder)) return;
  const inner: string[] = [];
  reader.folders.set(folder, inner);
  readStackOf(reader, folder);
  const entries = attempt(reader, folder, () => reader.source.list(folder)) ?? [];
  reader.listings.set(folder, entries);
  for (const { name, kind } of entries) {
    if (kind === 'folder' && isSearched(name)) inner.push(pathIn(folder, name));
    if (kind !== 'folder' && isPartOfModule(name)) readListed(reader, pathIn(folder, name));
  }
}

export function readModuleFiles(source: FileSource, folder: string): Files {
  const reader = createReader(source, new Map());
  readFolder(reader, folder);
  return reader.files;
}

/** A `terragrunt.hcl` that names neither a module nor an include may only be there for the units below it to include. */
function isSurelyUnit(path: string, text: string | undefined): boolean {
  if (text === undefined) return false;
  const leadsToModule = ({ type, attributes }: Block): boolean =>
    type === 'include' || (type === 'terraform' && attributes.has('source'));
  return isJsonPath(path) || parseHcl(path, text).blocks.some(leadsToModule);
}

/** Of a folder that has been read. An emptied file counts. */
export function holdsRoot({ files }: Reader, folder: string): boolean {
  if (UNIT_FILES.map((name) => joinPath(folder, name)).some((path) => isSurelyUnit(path, files.get(path)))) return true;
  return [...files.keys()].some((path) => folderOf(path) === folder && isConfigurationPath(path));
}
