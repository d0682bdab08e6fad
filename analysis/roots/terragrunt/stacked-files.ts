import { fileName, folderOf, isInputPath, joinPath, UNIT_FILES } from '../../../parser/index.js';
import type { DataFiles, Value } from '../../evaluate/index.js';

/** What a `unit` or `stack` block puts into a folder. */
export interface Copy {
  /** Undefined for a source that is not at hand. */
  readonly source: string | undefined;
  readonly values: Value | undefined;
}

/** The files as they are once every stack is generated. Terragrunt does that anew before each run. */
export interface StackedFiles {
  readonly copies: ReadonlyMap<string, Copy>;
  /** Where a file is written today. */
  readonly originalOf: (path: string) => string;
  readonly originalFolderOf: (folder: string) => string;
  readonly text: (path: string) => string | undefined;
  /** True also of one that is not to be read. */
  readonly isFile: (path: string) => boolean;
  /** The files of Terraform's and Terragrunt's below a folder, each by its path from there. */
  readonly inputsBelow: (folder: string) => readonly string[];
  readonly isOutside: (path: string) => boolean;
}

/** The folder itself, and each that holds it. */
export function foldersAround(folder: string): string[] {
  const isTop = folder === '.' || fileName(folder) === '..';
  return isTop ? [folder] : [folder, ...foldersAround(folderOf(folder))];
}

export function stackedFiles({ text, find, isOutside }: DataFiles, copies: ReadonlyMap<string, Copy>): StackedFiles {
  const isListed = (path: string): boolean =>
    !isOutside(path) && find(folderOf(path), false, (name) => name === fileName(path)).length > 0;
  const exists = (path: string): boolean => text(path) !== undefined || isListed(path);
  const originalFolderOf = (folder: string): string => {
    const top = copies.size ? foldersAround(folder).find((each) => copies.has(each)) : undefined;
    const source = top && copies.get(top)?.source;
    if (!top || !source) return folder;
    return joinPath(source, top === '.' ? folder : folder.slice(top.length));
  };
  const originalOf = (path: string): string => {
    const original = joinPath(originalFolderOf(folderOf(path)), fileName(path));
    return original !== path && exists(original) ? original : path;
  };
  return {
    copies,
    originalOf,
    originalFolderOf,
    isOutside,
    text: (path) => text(originalOf(path)),
    isFile: (path) => exists(originalOf(path)),
    inputsBelow: (folder) => (isOutside(folder) ? [] : find(originalFolderOf(folder), true, isInputPath)),
  };
}

export function unitFileIn(files: StackedFiles, folder: string): string | undefined {
  return UNIT_FILES.map((name) => joinPath(folder, name)).find((path) => files.text(path) !== undefined);
}
