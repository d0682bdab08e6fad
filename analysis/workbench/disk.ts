import type { Files } from '../../parser/index.js';
import { differingPaths } from '../editing/index.js';
import { pathsIn } from './files-change.js';
import { record } from './history.js';
import { editsAny, rebase } from './rebase.js';
import type { Workbench, Workspace } from './workbench.js';

/** A file that has changed both here and on disk, each in its own way. */
export interface Conflict {
  readonly path: string;
  /** Each is undefined where that side has deleted the file. */
  readonly mine: string | undefined;
  readonly theirs: string | undefined;
  /** Where the disk has it now. `theirs` is then the text there. */
  readonly renamedTo?: string | undefined;
}

/** As in git, a file that keeps half of its lines is the same file. */
const LEAST_LIKENESS = 0.5;

function withTextsOf(source: Files, paths: readonly string[], files: Files): Files {
  const merged = new Map(files);
  for (const path of paths) {
    const text = source.get(path);
    if (text === undefined) merged.delete(path);
    else merged.set(path, text);
  }
  return merged;
}

function likeness(a: string, b: string): number {
  const [ofA = new Set(), ofB = new Set()] = [a, b].map((text) => new Set(text.match(/[^\n]*\w[^\n]*/g)));
  return [...ofA].filter((line) => ofB.has(line)).length / Math.max(1, ofA.size, ofB.size);
}

/** The file that is new on disk and most like one that is gone from there. */
function newNameOf(
  path: string,
  { files, opened }: Workspace,
  disk: Files,
  taken: readonly Conflict[],
): string | undefined {
  const isFree = (other: string): boolean =>
    !opened.has(other) && !files.has(other) && !taken.some(({ renamedTo }) => renamedTo === other);
  const [best] = [...disk]
    .filter(([other]) => isFree(other))
    .map(([other, text]) => ({ other, share: likeness(opened.get(path) ?? '', text) }))
    .sort((a, b) => b.share - a.share);
  return best && best.share >= LEAST_LIKENESS ? best.other : undefined;
}

export function conflictsWith(workspace: Workspace, disk: Files): Conflict[] {
  const { files, opened, origin } = workspace;
  const conflicts: Conflict[] = [];
  for (const path of origin === 'disk' ? differingPaths(opened, disk) : []) {
    const mine = files.get(path);
    if (mine === opened.get(path) || mine === disk.get(path)) continue;
    const renamedTo = disk.has(path) ? undefined : newNameOf(path, workspace, disk, conflicts);
    conflicts.push({ path, mine, theirs: disk.get(renamedTo ?? path), renamedTo });
  }
  return conflicts;
}

const pathsOf = (conflicts: readonly Conflict[]): string[] =>
  conflicts.flatMap(({ path, renamedTo }) => (renamedTo === undefined ? [path] : [path, renamedTo]));

/** Whether the file's text, or a simulation on it, is work of the user's that no step of the history holds. */
function holdsOwnWork({ past, simulation }: Workbench, path: string): boolean {
  const nearest = past.findLast(({ action, files }) => action === 'open' || pathsIn(files).includes(path));
  return editsAny(simulation, [path]) || (!!nearest && nearest.action !== 'open' && nearest.action !== 'reload');
}

/** Undo is for the user's own steps, so this is none. */
function followQuietly(bench: Workbench, disk: Files, paths: readonly string[]): Workbench {
  if (!paths.length) return bench;
  const files = withTextsOf(disk, paths, bench.files);
  return {
    ...bench,
    files,
    revision: bench.revision + 1,
    past: rebase(bench.past, bench.files, files),
    future: rebase(bench.future, bench.files, files),
  };
}

/** Takes what has changed on disk, except in conflicts. Where that replaces the user's work, Undo brings it back. */
export function followDisk(bench: Workbench, disk: Files): Workbench {
  const waiting = new Set(pathsOf(conflictsWith(bench, disk)));
  const followed = differingPaths(bench.opened, disk).filter((path) => !waiting.has(path));
  if (bench.origin !== 'disk' || !followed.length) return bench;
  const changed = followed.filter((path) => bench.files.get(path) !== disk.get(path));
  const own = changed.filter((path) => holdsOwnWork(bench, path));
  const others = changed.filter((path) => !own.includes(path));
  const informed = followQuietly({ ...bench, opened: withTextsOf(disk, followed, bench.opened) }, disk, others);
  if (!own.length) return informed;
  const simulation = editsAny(bench.simulation, own) ? [] : bench.simulation;
  return record(informed, 'reload', { files: withTextsOf(disk, own, informed.files), simulation });
}

/** Ends the conflicts. Undo brings back the text that has given way, whichever side it was on. */
export function settleConflicts(bench: Workbench, disk: Files, winner: 'page' | 'disk'): Workbench {
  const conflicts = conflictsWith(bench, disk);
  if (!conflicts.length) return bench;
  const paths = pathsOf(conflicts);
  const informed = { ...bench, opened: withTextsOf(disk, paths, bench.opened) };
  const loaded = record(informed, 'reload', { files: withTextsOf(disk, paths, bench.files) });
  if (winner === 'disk') return loaded;
  // The user's text follows a rename, or what it declares would be there twice.
  const kept = new Map(loaded.files);
  for (const { path, mine, renamedTo = path } of conflicts) {
    if (mine === undefined) kept.delete(renamedTo);
    else kept.set(renamedTo, mine);
  }
  return record(loaded, 'reload', { files: kept });
}
