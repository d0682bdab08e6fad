import { join } from 'node:path';
import { readModuleFiles, type Project } from '../../analysis/index.js';
import { folderOf, isWithinFolder, joinPath, outcomeWithinLimits, type Files } from '../../parser/index.js';
import { portablePath, realTarget } from '../paths.js';
import type { GitTree } from '../sources/git.js';
import { isSourceCode, pathFromTop, revisionSource } from '../sources/revision.js';

/** As for git, which calls a file renamed if half of it is the same. */
const LEAST_LIKENESS = 0.5;

/** Folders by their other names. */
export type Renames = ReadonlyMap<string, string>;

export const inverted = (renames: Renames): Renames => new Map([...renames].map(([from, to]) => [to, from]));

/** A path under the other name of the nearest folder that has one. */
export function renamedPath(renames: Renames, path: string): string {
  const [folder] = [...renames.keys()].filter((each) => isWithinFolder(path, each)).sort((a, b) => b.length - a.length);
  if (folder === undefined) return path;
  return joinPath(renames.get(folder) ?? folder, folder === '.' ? path : path.slice(folder.length));
}

function linesOf(files: Files = new Map()): Set<string> {
  const lines = [...files].flatMap(([path, text]) => (isSourceCode(path) ? text.split('\n') : []));
  return new Set(lines.map((line) => line.trim()).filter((line) => /\w/.test(line)));
}

function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return [...a].filter((line) => b.has(line)).length / Math.max(a.size, b.size, 1);
}

/** For each new root, the folder that is gone and is most like it. Git itself sees no rename until it is staged. */
export function renamedRoots(tree: GitTree, { source, roots }: Project): Renames {
  const { top, blobs } = tree;
  const code = [...blobs].filter(([path]) => isSourceCode(path));
  const held = new Set(code.map(([path]) => folderOf(path)));
  const fromTop = pathFromTop(top, source.place.folder);
  const added = roots.filter((root) => !held.has(fromTop(root)));
  if (!added.length) return new Map();

  const base = realTarget(source.place.folder);
  const changed = new Set(code.flatMap(([path, { isChanged }]) => (isChanged ? [folderOf(path)] : [])));
  const before = revisionSource(tree, source, (path) => path);
  const linesNow = (folder: string): Set<string> => linesOf(outcomeWithinLimits(() => readModuleFiles(source, folder)));
  const gone = [...changed]
    .map((folder) => portablePath(base, join(top, folder)))
    .filter((folder) => !linesNow(folder).size)
    .map((folder) => ({ folder, lines: linesOf(outcomeWithinLimits(() => readModuleFiles(before, folder))) }));
  const pairs = added.flatMap((root) => {
    const now = linesNow(root);
    return gone.map(({ folder, lines }) => ({ root, folder, score: likeness(now, lines) }));
  });

  const renames = new Map<string, string>();
  const taken = new Set<string>();
  for (const { root, folder, score } of pairs.sort((a, b) => b.score - a.score)) {
    if (score < LEAST_LIKENESS || renames.has(root) || taken.has(folder)) continue;
    renames.set(root, folder);
    taken.add(folder);
  }
  return renames;
}
