import { existsSync, readdirSync, readFileSync, realpathSync, statSync, type Dirent } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import {
  checkSize,
  decodeText,
  isBorrowedPath,
  isInputPath,
  isTerragruntPath,
  UNIT_FILE,
  type Files,
} from '../parser/index.js';
import { reasonOf } from './system-errors.js';

/** A file or folder that was not read. `reason` completes a sentence about it: "cannot be read: permission denied". */
export interface Skipped {
  readonly path: string;
  readonly reason: string;
}

/** What has been read so far, by its path from `base`. */
export interface Reading {
  readonly base: string;
  /** The real path of a folder that no call and no link may lead out of. */
  readonly within: string | undefined;
  readonly files: Map<string, string>;
  readonly skipped: Map<string, Skipped>;
  readonly folders: Set<string>;
  /** Folders of the workspace that lie elsewhere on disk, such as in the cache of modules. */
  readonly mounts: Map<string, string>;
  bytes: number;
}

export function startReading(base: string, within?: string, files: Files = new Map()): Reading {
  const boundary = within === undefined ? undefined : realpathSync(within);
  return {
    base,
    within: boundary,
    files: new Map(files),
    skipped: new Map(),
    folders: new Set(),
    mounts: new Map(),
    bytes: 0,
  };
}

/** The nearest folder at or above `path` that holds `.git`. */
export function repositoryTop(path: string): string | undefined {
  const folder = resolve(path);
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryTop(dirname(folder));
}

export function diskPath({ base, mounts }: Reading, path: string): string {
  const mount = mounts.size ? path.split('/', 3).join('/') : '';
  const elsewhere = mounts.get(mount);
  return elsewhere === undefined ? resolve(base, path) : join(elsewhere, path.slice(mount.length));
}

function skip({ skipped }: Reading, path: string, reason: string): void {
  skipped.set(path, { path, reason });
}

/** Runs `read` on the real path, unless that is out of bounds. What goes wrong is noted, and stops nothing else. */
function attempt<T>(reading: Reading, path: string, read: (onDisk: string) => T): T | undefined {
  const { within } = reading;
  try {
    const onDisk = within === undefined ? diskPath(reading, path) : realpathSync(diskPath(reading, path));
    if (within === undefined || join(onDisk, sep).startsWith(join(within, sep))) return read(onDisk);
    skip(reading, path, `lies outside ${within}`);
  } catch (error) {
    skip(reading, path, `cannot be read: ${reasonOf(error)}`);
  }
  return undefined;
}

export function addFile(reading: Reading, path: string, onDisk: string): void {
  const found = statSync(onDisk);
  if (!found.isFile()) return;
  reading.bytes += found.size;
  checkSize(reading.files.size + 1, reading.bytes);
  reading.files.set(path, decodeText(readFileSync(onDisk)));
}

export function readInto(reading: Reading, path: string): void {
  if (reading.files.has(path)) return;
  attempt(reading, path, (onDisk) => {
    const isDisguised = reading.within !== undefined && isInputPath(path) && !isInputPath(basename(onDisk));
    const isRenamed = basename(onDisk) !== basename(path);
    if (isDisguised && isRenamed) skip(reading, path, 'links to a file that is not configuration');
    else addFile(reading, path, onDisk);
  });
}

export function readIfPresent(reading: Reading, path: string): string | undefined {
  if (!reading.files.has(path) && existsSync(diskPath(reading, path))) readInto(reading, path);
  return reading.files.get(path);
}

const pathIn = (folder: string, name: string): string => (folder === '.' ? name : `${folder}/${name}`);

/** Reads the files of one module, and returns the folders inside it that are no links. */
export function readFolder(reading: Reading, folder: string): string[] {
  reading.folders.add(folder);
  const entries: Dirent[] = attempt(reading, folder, (onDisk) => readdirSync(onDisk, { withFileTypes: true })) ?? [];
  for (const entry of entries) {
    // Terragrunt's other files are read when a unit asks for them.
    const isWanted = isInputPath(entry.name) && (!isTerragruntPath(entry.name) || entry.name === UNIT_FILE);
    if (isWanted && !entry.isDirectory()) readInto(reading, pathIn(folder, entry.name));
  }
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => pathIn(folder, name));
}

/** Downloaded modules are read when a call leads to them, so `.terraform` is not searched. */
const isSearched = (name: string): boolean => !isBorrowedPath(`${name}/`) && isInputPath(`${name}/main.tf`);

/** Every input at or below `top`. A linked folder is read only when a module call leads there. */
export function readTree(reading: Reading, top = '.'): void {
  const folders = [top];
  for (const folder of folders) {
    for (const inner of readFolder(reading, folder)) if (isSearched(basename(inner))) folders.push(inner);
  }
}
