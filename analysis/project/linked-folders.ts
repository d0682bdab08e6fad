import { relative } from 'pathe';
import {
  folderOf,
  joinPath,
  LINKED_FOLDERS,
  printLinkedFolders,
  readLinkedFolders,
  relativePath,
  type LocalCall,
} from '../../parser/index.js';
import { unlessUnreadable, type FileSource } from './file-source.js';
import { addFile, type Reader } from './reader.js';

/** Another path to `folder`, where the way up from `folder` itself does not lead to where it does on disk. */
function realFolderOf({ identityOf, place }: FileSource, folder: string, wayUp: string): string | undefined {
  if (!identityOf) return undefined;
  const real = identityOf(folder);
  const above = identityOf(joinPath(real, wayUp));
  const leadsThere = (from: string): boolean => identityOf(joinPath(from, wayUp)) === above;
  if (leadsThere(folder)) return undefined;
  // The source's own folder may be the link.
  const inside = relative(identityOf('.'), real) || '.';
  return leadsThere(inside) ? inside : relative(place.folder, real);
}

/** Notes the real place of each linked folder that one of these calls leads out of. Says whether any was new. */
export function noteLinkedFolders(reader: Reader, calls: readonly LocalCall[]): boolean {
  if (!reader.source.identityOf) return false;
  const links = readLinkedFolders(reader.files);
  const known = links.size;
  for (const { call, folder: target } of calls) {
    const folder = folderOf(call.span.file);
    const [wayUp] = /^(\.\.(\/|$))+/.exec(relativePath(folder, target)) ?? [];
    if (!wayUp || links.has(folder)) continue;
    const real = unlessUnreadable(() => realFolderOf(reader.source, folder, wayUp));
    if (real !== undefined) links.set(folder, real);
  }
  if (links.size > known) addFile(reader, LINKED_FOLDERS, printLinkedFolders(links));
  return links.size > known;
}
