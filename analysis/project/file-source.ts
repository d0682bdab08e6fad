import { addToGroup, distinct, fileName, folderOf, type Files } from '../../parser/index.js';
import { NOWHERE, type DiskPlace } from '../roots/index.js';

export interface FolderEntry {
  readonly name: string;
  /** A link may lead to a file or a folder. Only a `fileset` searches through one. */
  readonly kind: 'file' | 'folder' | 'link';
}

/** Where a project's files come from. Paths use `/`, and start at the source's own folder, `.`. */
export interface FileSource {
  readonly place: DiskPlace;
  /** The highest folder that settings are looked for in: `.`, `..`, `../..` and so on. */
  readonly top: string;
  /** Undefined where there is no folder. */
  readonly list: (folder: string) => readonly FolderEntry[] | undefined;
  /** Undefined where there is no file. */
  readonly sizeOf: (path: string) => number | undefined;
  readonly read: (path: string) => string;
  /** The same for files with the same bytes. Undefined where there is no file. */
  readonly digestOf?: (path: string) => string | undefined;
  /** The same for every path that leads to one folder. Only a source with links needs it. */
  readonly identityOf?: (folder: string) => string;
  /** Whether a path, or a link along it, leads out of `top`. Only a source that can read there needs it. */
  readonly isOutside?: (path: string) => boolean;
}

/** Thrown by a source for what is there and cannot be had. The message completes a sentence about the path. */
export class Unreadable extends Error {}

export function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

/** How to list folders, for a source that knows only the paths of its files. */
export function listingOf(paths: () => Iterable<string>): FileSource['list'] {
  let folders: Map<string, FolderEntry[]> | undefined;
  return (folder) => (folders ??= entriesByFolder(paths())).get(folder);
}

function entriesByFolder(paths: Iterable<string>): Map<string, FolderEntry[]> {
  const folders = new Map<string, FolderEntry[]>();
  const add = (path: string, kind: FolderEntry['kind']): void => {
    const folder = folderOf(path);
    if (folder !== '.' && !folders.has(folder)) add(folder, 'folder');
    addToGroup(folders, folder, { name: fileName(path), kind });
  };
  for (const path of new Set(paths)) add(path, 'file');
  return folders;
}

/** The paths of files that exist and whose text is not held: those that a `fileset` found, and source that was skipped. */
export const UNHELD_FILES = '.unknot/files.txt';

export function unheldIn(files: Files): string[] {
  const named = files.get(UNHELD_FILES)?.match(/[^\r\n]+/g) ?? [];
  return named.filter((path) => !files.has(path));
}

export function withUnheld(files: Files, paths: Iterable<string>): Files {
  const named = [...unheldIn(files), ...paths].map((path) => path.replace(/[\r\n]/g, '\uFFFD'));
  const unheld = distinct(named)
    .filter((path) => !files.has(path))
    .sort();
  return unheld.length ? new Map(files).set(UNHELD_FILES, `${unheld.join('\n')}\n`) : files;
}

export function memorySource(files: Files, place = NOWHERE): FileSource {
  return {
    place,
    top: '.',
    list: listingOf(() => [...files.keys(), ...unheldIn(files)]),
    sizeOf: (path) => files.get(path)?.length,
    read: (path) => files.get(path) ?? '',
  };
}

/** `base`, with some files edited or added. */
export function overlaySource(base: FileSource, edited: Files): FileSource {
  const listEdited = listingOf(() => edited.keys());
  return {
    ...base,
    list(folder) {
      const [below, above] = [base.list(folder), listEdited(folder)];
      if (!below || !above) return below ?? above;
      return [...new Map([...below, ...above].map((entry) => [entry.name, entry])).values()];
    },
    sizeOf: (path) => edited.get(path)?.length ?? base.sizeOf(path),
    read: (path) => edited.get(path) ?? base.read(path),
  };
}
