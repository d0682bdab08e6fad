import type { Files } from '../../parser/index.js';
import { applyEdits, changedPaths, removedPaths, type TextEdit } from '../editing/index.js';

export interface FilesChange {
  /** At most one for each file. */
  readonly edits: readonly TextEdit[];
  readonly removed: readonly string[];
}

/** The one edit that spans all that differs. */
export function editBetween(file: string, before: string, after: string): TextEdit {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before.charCodeAt(head) === after.charCodeAt(head)) head++;
  let tail = 0;
  const [lastBefore, lastAfter] = [before.length - 1, after.length - 1];
  while (head + tail < shorter && before.charCodeAt(lastBefore - tail) === after.charCodeAt(lastAfter - tail)) tail++;
  return { file, start: head, end: before.length - tail, text: after.slice(head, after.length - tail) };
}

export function changeBetween(before: Files, after: Files): FilesChange {
  const edits = changedPaths(before, after).map((path) =>
    editBetween(path, before.get(path) ?? '', after.get(path) ?? ''),
  );
  return { edits, removed: removedPaths(before, after) };
}

export function pathsIn({ edits, removed }: FilesChange): string[] {
  return [...edits.map(({ file }) => file), ...removed];
}

export function withoutFiles(files: Files, paths: readonly string[]): Files {
  if (!paths.length) return files;
  const kept = new Map(files);
  for (const path of paths) kept.delete(path);
  return kept;
}

export function changeFits(files: Files, { edits }: FilesChange): boolean {
  return edits.every(({ file, start, end }) => 0 <= start && start <= end && end <= (files.get(file)?.length ?? 0));
}

export function applyChange(files: Files, { edits, removed }: FilesChange): Files {
  return withoutFiles(edits.length ? applyEdits(files, edits) : files, removed);
}
