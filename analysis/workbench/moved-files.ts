import { folderOf, isConfigurationPath, type Files } from '../../parser/index.js';
import { applyEdits } from '../editing/index.js';
import type { Fix } from '../refactors/index.js';

/** A file that the move leaves blank goes, unless it is all that keeps its folder a module. */
export function filesAfterMove(files: Files, { edits }: Fix): Files {
  const edited = new Map(applyEdits(files, edits));
  const hasSibling = (path: string): boolean =>
    [...edited.keys()].some(
      (other) => other !== path && isConfigurationPath(other) && folderOf(other) === folderOf(path),
    );
  for (const path of new Set(edits.map(({ file }) => file)))
    if (!edited.get(path)?.trim() && hasSibling(path)) edited.delete(path);
  return edited;
}
