import { fileName, folderOf } from '../source/index.js';
import { isBorrowedPath } from './file-names.js';
import type { ModuleLoader } from './model.js';
import { localCalls } from './resolve-calls.js';

const depthOf = (folder: string): number => (folder === '.' ? 0 : folder.split('/').length);

/** The top folder if it holds configuration, and each folder that no other calls. Shallowest first. */
export function findRoots(loader: ModuleLoader): string[] {
  const { folders } = loader;
  const all = new Set(folders);
  // A hidden folder inside a module holds parts that a script copies in.
  const isHiddenPart = (folder: string): boolean =>
    folder !== '.' && /^\.[^.]/.test(fileName(folder)) && all.has(folderOf(folder));
  const own = folders.filter((folder) => !isBorrowedPath(folder) && !isHiddenPart(folder));
  const called = new Set(localCalls(loader, own).map(({ folder }) => folder));
  const roots = own.filter((folder) => folder === '.' || !called.has(folder));
  return (roots.length ? roots : own).sort((a, b) => depthOf(a) - depthOf(b));
}
