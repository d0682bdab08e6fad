// Asks git what a revision holds, and how the working tree differs from it.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, joinPath } from '../../parser/index.js';

const MODES = { link: '120000', submodule: '160000' };

export interface Blob {
  readonly id: string;
  readonly isLink: boolean;
  /** Whether the working tree holds anything else at its path. */
  readonly isChanged: boolean;
  /** The folder on disk of its repository, which may be a submodule, and its path there. */
  readonly repository: string;
  readonly path: string;
}

/** A revision with its submodules. Paths start at the top of the repository. */
export interface GitTree {
  readonly top: string;
  readonly blobs: Map<string, Blob>;
  /** The submodules whose files of then cannot be had, each with the reason. */
  readonly lost: Map<string, string>;
  /** The files and folders of the working tree that git ignores. */
  readonly ignored: Set<string>;
  /** Whether any file that git tracks differs from the revision. */
  hasChanges: boolean;
}

class GitError extends Error {}

function git(folder: string, args: readonly string[], input?: string): Buffer {
  // A hook sets these for its own repository, and they would hold for a submodule too.
  const env = { ...process.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
  const { status, stdout, stderr, error } = spawnSync('git', args, { cwd: folder, env, input, maxBuffer: 2 ** 30 });
  if (status === 0) return stdout;
  throw new GitError(error?.message ?? String(stderr).trim());
}

const records = (folder: string, args: readonly string[]): string[] =>
  String(git(folder, args)).split('\0').slice(0, -1);

function addSubmodule(tree: GitTree, path: string, commit: string, isChanged: boolean): void {
  if (!existsSync(join(tree.top, path, '.git'))) {
    if (isChanged) tree.lost.set(path, 'was a submodule at a commit that is not checked out');
    return;
  }
  try {
    addRepository(tree, path, commit);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    tree.lost.set(path, `was a submodule at ${commit.slice(0, 12)}, which has not been fetched`);
  }
}

function addRepository(tree: GitTree, prefix: string, revision: string): void {
  const repository = join(tree.top, prefix);
  const commit = String(git(repository, ['rev-parse', '--verify', '--end-of-options', revision])).trim();
  const entries = records(repository, ['ls-tree', '-r', '-z', commit]);
  const differences = ['diff', '--name-only', '-z', '--no-renames', '--ignore-submodules=untracked', commit, '--'];
  const changed = new Set(records(repository, differences));
  tree.hasChanges ||= changed.size > 0;
  for (const path of records(repository, ['ls-files', '-z', '-o', '-i', '--exclude-standard', '--directory']))
    tree.ignored.add(joinPath(prefix, path));
  for (const entry of entries) {
    const tab = entry.indexOf('\t');
    const [mode, , id = ''] = entry.slice(0, tab).split(' ');
    const path = entry.slice(tab + 1);
    const isChanged = changed.has(path);
    if (mode === MODES.submodule) addSubmodule(tree, joinPath(prefix, path), id, isChanged);
    else tree.blobs.set(joinPath(prefix, path), { id, isLink: mode === MODES.link, isChanged, repository, path });
  }
}

/** Where the branch left a revision, whose later changes are not the branch's. A shallow clone may not know. */
function forkPoint(top: string, revision: string): string | undefined {
  const mergeBase = (...heads: string[]): string | undefined =>
    unlessGitFails(() => String(git(top, ['merge-base', '--end-of-options', revision, ...heads])).trim());
  // During a merge, the working tree holds the work of both sides.
  return mergeBase('HEAD', 'MERGE_HEAD') ?? mergeBase('HEAD');
}

export function readGitTree(top: string, revision: string): GitTree {
  const tree: GitTree = { top, blobs: new Map(), lost: new Map(), ignored: new Set(), hasChanges: false };
  try {
    addRepository(tree, '.', forkPoint(top, revision) ?? revision);
    return tree;
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    throw new InputError(
      `--since needs git and a revision that is there: ${error.message}. In CI, fetch the history first.`,
    );
  }
}

/** As they are stored, by id, from one process for each repository. One that git lacks is left out. */
export function readStored(blobs: readonly Blob[]): Map<string, Buffer> {
  const contents = new Map<string, Buffer>();
  for (const folder of new Set(blobs.map(({ repository }) => repository))) {
    const ids = blobs.filter(({ repository }) => repository === folder).map(({ id }) => id);
    const output = unlessGitFails(() => git(folder, ['cat-file', '--batch=%(objectsize)'], `${ids.join('\n')}\n`));
    if (!output) continue;
    // Each follows a line with its size, and is followed by a line end.
    let position = 0;
    for (const id of ids) {
      const start = output.indexOf('\n', position) + 1;
      const size = Number(String(output.subarray(position, start)));
      position = Number.isNaN(size) ? start : start + size + 1;
      if (!Number.isNaN(size)) contents.set(id, output.subarray(start, start + size));
    }
  }
  return contents;
}

/** As a checkout would write it, with its line ends and after a filter such as git-crypt's. */
export function readCheckedOut({ repository, path, id }: Blob): Buffer | undefined {
  return unlessGitFails(() => git(repository, ['cat-file', '--filters', `--path=${path}`, id]));
}

function unlessGitFails<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}
