import { isConfigurationPath, isTerragruntEntry, joinPath } from '../../parser/index.js';
import { isSearched } from './file-names.js';
import { unlessUnreadable, type FileSource, type FolderEntry } from './file-source.js';
import type { ProjectRequest } from './project.js';
import { holdsRoot, readFolder, type Reader } from './reader.js';
import type { Excluder } from './settings.js';

/** The folders that are roots because they were named, and those that were searched. */
export interface Search {
  readonly named: readonly string[];
  readonly searched: readonly string[];
}

const entriesOf = (source: FileSource, folder: string): readonly FolderEntry[] =>
  unlessUnreadable(() => source.list(folder)) ?? [];

function searchedAmong(all: readonly FolderEntry[], folder: string, wanted: FolderEntry['kind']): string[] {
  const entries = all.filter(({ name, kind }) => kind === wanted && isSearched(name));
  return entries.map(({ name }) => joinPath(folder, name));
}

/** The folders that a search goes on to. */
export const foldersIn = (source: FileSource, folder: string): string[] =>
  searchedAmong(entriesOf(source, folder), folder, 'folder');

/** The links in some folders that lead to a module elsewhere in the repository. Each module comes once. */
function linkedModules({ source, listings }: Reader, folders: readonly string[]): string[] {
  const { identityOf, isOutside } = source;
  const holdsModule = (folder: string): boolean =>
    entriesOf(source, folder).some(({ name }) => isConfigurationPath(name) || isTerragruntEntry(name));
  if (!identityOf) return [];
  const links = folders
    .flatMap((folder) => searchedAmong(listings.get(folder) ?? entriesOf(source, folder), folder, 'link'))
    .filter((link) => !isOutside?.(link) && holdsModule(link));
  if (!links.length) return [];
  const byIdentity = new Map(links.toReversed().map((link) => [identityOf(link), link]));
  for (const folder of folders) byIdentity.delete(unlessUnreadable(() => identityOf(folder)) ?? folder);
  return [...byIdentity.values()];
}

/**
 * Reads every module at or below `top`, and nothing below a link. An excluded folder is only listed, and so counts
 * towards no limit.
 */
export function searchTree(reader: Reader, top: string, isExcluded: Excluder = () => false): void {
  const folders = [top];
  for (const folder of folders) {
    if (!isExcluded(folder)) readFolder(reader, folder);
    folders.push(...(reader.folders.get(folder) ?? foldersIn(reader.source, folder)));
  }
  for (const link of linkedModules(reader, folders)) if (!isExcluded(link)) readFolder(reader, link);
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
