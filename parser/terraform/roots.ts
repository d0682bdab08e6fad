import { addToGroup, fileName, folderOf } from '../source/index.js';
import { isBorrowedPath } from './file-names.js';
import type { Module, ModuleLoader } from './model.js';
import { localCalls, type LocalCall } from './resolve-calls.js';

const depthOf = (folder: string): number => (folder === '.' ? 0 : folder.split('/').length);

/** A backend without settings may only be there for Terragrunt to fill in. */
function namesItsState(module: Module | undefined): boolean {
  const blocks = module?.files.flatMap(({ parsed }) => parsed.blocks) ?? [];
  const settings = blocks.flatMap(({ type, blocks: inner }) => (type === 'terraform' ? inner : []));
  return settings.some(({ type, attributes }) => type === 'cloud' || (type === 'backend' && attributes.size > 0));
}

/** Adds the folders that call each other in a loop which no root leads to. */
function withUnreached(roots: readonly string[], folders: readonly string[], calls: readonly LocalCall[]): string[] {
  const callees = new Map<string, string[]>();
  for (const { call, folder } of calls) addToGroup(callees, folderOf(call.span.file), folder);
  const reachedFrom = (starts: readonly string[]): Set<string> => {
    const reached = new Set(starts);
    for (const folder of reached) for (const callee of callees.get(folder) ?? []) reached.add(callee);
    return reached;
  };
  const reached = reachedFrom(roots);
  const callsItself = (folder: string): boolean => reachedFrom(callees.get(folder) ?? []).has(folder);
  return [...roots, ...folders.filter((folder) => !reached.has(folder) && callsItself(folder))];
}

/** The top folder if it holds configuration, each folder that no other calls, and each that names its state. Shallowest first. */
export function findRoots(loader: ModuleLoader): string[] {
  const { folders } = loader;
  const all = new Set(folders);
  // A hidden folder inside a module holds parts that a script copies in.
  const isHiddenPart = (folder: string): boolean =>
    folder !== '.' && /^\.[^.]/.test(fileName(folder)) && all.has(folderOf(folder));
  const own = folders.filter((folder) => !isBorrowedPath(folder) && !isHiddenPart(folder));
  const calls = localCalls(loader, own);
  const called = new Set(calls.map(({ folder }) => folder));
  const roots = own.filter((folder) => folder === '.' || !called.has(folder) || namesItsState(loader.load(folder)));
  return withUnreached(roots, own, calls).sort((a, b) => depthOf(a) - depthOf(b));
}
