import { folderOf, isConfigurationPath, type Files } from '../../parser/index.js';
import { applyEdits, type TextEdit } from '../editing/index.js';
import type { Fix } from '../refactors/index.js';

/** A file that the move leaves blank goes, unless it is all that keeps a module there that is still called. */
export function withoutEmptied(
  files: Files,
  edits: readonly TextEdit[],
  abandonedFolders: readonly string[] = [],
): Files {
  const edited = new Map(files);
  const hasSibling = (path: string): boolean =>
    [...edited.keys()].some(
      (other) => other !== path && isConfigurationPath(other) && folderOf(other) === folderOf(path),
    );
  for (const path of new Set(edits.map(({ file }) => file)))
    if (!edited.get(path)?.trim() && (abandonedFolders.includes(folderOf(path)) || hasSibling(path)))
      edited.delete(path);
  return edited;
}

export function filesAfterMove(files: Files, { edits, abandonedFolders }: Fix): Files {
  return withoutEmptied(applyEdits(files, edits), edits, abandonedFolders);
}
