import { joinPath } from '../../parser/index.js';
import type { NamePattern, SearchResult } from '../evaluate/index.js';
import type { FileSource, FolderEntry } from './file-source.js';

const MOST_ENTRIES = 5000;
/** A way through more links than this is taken for a loop. */
const MOST_LINKS = 8;

export const TOO_MANY: SearchResult = { kind: 'too-many' };

export interface Searchable extends Pick<FileSource, 'sizeOf'> {
  readonly entriesOf: (folder: string) => readonly FolderEntry[];
  readonly isOutside: (path: string) => boolean;
}

/** The files below `top` that fit. It enters only the folders that the pattern can match, and follows links to them. */
export function searchBelow(
  { entriesOf, isOutside, sizeOf }: Searchable,
  top: string,
  whole: NamePattern,
): SearchResult {
  const paths: string[] = [];
  const folders = [{ prefix: '', pattern: whole, links: 0 }];
  let seen = 0;
  for (const { prefix, pattern, links } of folders) {
    const entries = entriesOf(joinPath(top, prefix));
    seen += entries.length;
    if (seen > MOST_ENTRIES || links > MOST_LINKS) return TOO_MANY;
    for (const { name, kind } of entries) {
      const path = prefix + name;
      const isMatch = kind !== 'folder' && pattern.matches(name);
      const below = kind === 'file' ? undefined : pattern.below(name);
      if (!isMatch && !below) continue;
      const isLink = kind === 'link';
      if (isLink && isOutside(joinPath(top, path))) return { kind: 'leads-out', link: path };
      const isFile = isLink ? sizeOf(joinPath(top, path)) !== undefined : kind === 'file';
      if (isFile && isMatch) paths.push(path);
      if (!isFile && below) folders.push({ prefix: `${path}/`, pattern: below, links: links + Number(isLink) });
    }
  }
  return { kind: 'found', paths };
}
