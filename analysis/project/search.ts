import { joinPath } from '../../parser/index.js';
import { isSearched } from './file-names.js';
import { unlessUnreadable, type FileSource } from './file-source.js';
import type { ProjectRequest } from './project.js';
import { holdsRoot, readFolder, type Reader } from './reader.js';
import type { Excluder } from './settings.js';

/** The folders that are roots because they were named, and those that were searched. */
export interface Search {
  readonly named: readonly string[];
  readonly searched: readonly string[];
}

/** The folders that a search goes on to. A linked one is read only when a module call leads there. */
export function foldersIn(source: FileSource, folder: string): string[] {
  const entries = unlessUnreadable(() => source.list(folder)) ?? [];
  return entries.flatMap(({ name, kind }) => (kind === 'folder' && isSearched(name) ? [joinPath(folder, name)] : []));
}

/** Reads every module at or below `top`. An excluded folder is only listed, and so counts towards no limit. */
export function searchTree(reader: Reader, top: string, isExcluded: Excluder = () => false): void {
  const folders = [top];
  for (const folder of folders) {
    if (!isExcluded(folder)) readFolder(reader, folder);
    folders.push(...(reader.folders.get(folder) ?? foldersIn(reader.source, folder)));
  }
}

export function searchFolders(reader: Reader, request: ProjectRequest, isExcluded: Excluder): Search {
  const { folder = '.', folders, isDeep, root } = request;
  const named: string[] = [];
  const searched = folders ? [] : [folder];
  if (folders && root !== undefined) readFolder(reader, root);
  for (const each of root !== undefined && !isDeep ? [] : (folders ?? [])) {
    if (!isExcluded(each)) readFolder(reader, each);
    const isRoot = reader.folders.has(each) && holdsRoot(reader, each);
    if (isRoot) named.push(each);
    if (isRoot && !isDeep) continue;
    searched.push(each);
    searchTree(reader, each, isExcluded);
  }
  return { named, searched };
}
