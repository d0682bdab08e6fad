import type { Files } from '../../parser/index.js';
import { differingPaths } from '../editing/index.js';
import { forgetFiles, record } from './history.js';
import type { Workbench, Workspace } from './workbench.js';

function withTextsOf(source: Files, paths: readonly string[], files: Files): Files {
  const merged = new Map(files);
  for (const path of paths) {
    const text = source.get(path);
    if (text === undefined) merged.delete(path);
    else merged.set(path, text);
  }
  return merged;
}

const changedOnDisk = ({ opened }: Workspace, disk: Files): string[] => differingPaths(opened, disk);

/** The files that have changed both here and on disk, each in its own way. */
export function conflictsWith(workspace: Workspace, disk: Files): string[] {
  const { files, opened, origin } = workspace;
  if (origin !== 'disk') return [];
  const isOwnText = (path: string): boolean =>
    files.get(path) !== opened.get(path) && files.get(path) !== disk.get(path);
  return changedOnDisk(workspace, disk).filter(isOwnText);
}

/** Takes what has changed on disk, except in conflicts. Undo is for the user's own steps, so this is none. */
export function followDisk(bench: Workbench, disk: Files): Workbench {
  const conflicts = new Set(conflictsWith(bench, disk));
  const followed = changedOnDisk(bench, disk).filter((path) => !conflicts.has(path));
  if (bench.origin !== 'disk' || !followed.length) return bench;
  const opened = withTextsOf(disk, followed, bench.opened);
  const rewritten = new Set(followed.filter((path) => bench.files.get(path) !== disk.get(path)));
  if (!rewritten.size) return { ...bench, opened };
  return {
    ...bench,
    opened,
    files: withTextsOf(disk, followed, bench.files),
    simulation: [],
    revision: bench.revision + 1,
    past: forgetFiles(bench.past, rewritten),
    future: forgetFiles(bench.future, rewritten),
  };
}

/** Ends the conflicts. Undo brings back text that has given way to the disk's. */
export function settleConflicts(bench: Workbench, disk: Files, winner: 'page' | 'disk'): Workbench {
  const conflicts = conflictsWith(bench, disk);
  if (!conflicts.length) return bench;
  const informed = { ...bench, opened: withTextsOf(disk, conflicts, bench.opened) };
  if (winner === 'page') return informed;
  return record(informed, 'reload', { files: withTextsOf(disk, conflicts, bench.files) });
}
