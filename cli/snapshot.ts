import { relative, resolve, sep } from 'node:path';
import { EMPTY_SNAPSHOT, type Snapshot } from '../analysis/sharing/index.js';
import type { InputFlags, Workspace } from './workspace.js';

/** A workspace as the page holds it. Where modules lie above PATH, paths start from the folder that holds them all. */
export function snapshotOf(
  { base, files, roots }: Workspace,
  { scenario = 'first-apply', replace = [] }: InputFlags = {},
): Snapshot {
  const levelsUp = [...files.keys()].reduce((most, path) => Math.max(most, path.split('/').lastIndexOf('..') + 1), 0);
  const top = resolve(base, '../'.repeat(levelsUp));
  const rebased = (path: string): string => relative(top, resolve(base, path)).split(sep).join('/') || '.';
  return {
    ...EMPTY_SNAPSHOT,
    replace,
    files: new Map([...files].map(([path, text]) => [rebased(path), text])),
    root: rebased(roots[0] ?? '.'),
    scenario: replace.length ? 'replace' : scenario,
  };
}
