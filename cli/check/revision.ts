import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { InputError, isBorrowedPath, isInputPath, isVariablesPath } from '../../parser/index.js';
import { readFolder, readIfPresent, repositoryTop, startReading } from '../read-files.js';
import { completeWorkspace, holdsRoot, type InputFlags, type Workspace } from '../workspace.js';

const SYMBOLIC_LINK = '120000';
const MAY_BE_READ = /\.(json|ya?ml|t?tpl|tftpl|tfvars|txt|csv)$/;

function git(folder: string, args: readonly string[], more: { input?: string; env?: NodeJS.ProcessEnv } = {}): string {
  const { status, stdout, stderr, error } = spawnSync('git', args, {
    cwd: folder,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    ...more,
  });
  if (status !== 0)
    throw new InputError(
      `--since needs git and a revision that is there: ${error?.message ?? stderr.trim()}. In CI, fetch the history first.`,
    );
  return stdout;
}

/** Writes the revision's configuration to `target`, through an index of its own, so the repository stays as it is. */
function checkOut(top: string, revision: string, target: string, index: string): void {
  const tree = git(top, ['rev-parse', '--verify', '--end-of-options', `${revision}^{tree}`]).trim();
  const env = { ...process.env, GIT_INDEX_FILE: index };
  git(top, ['read-tree', tree], { env });
  const paths = git(top, ['ls-tree', '-r', '-z', tree])
    .split('\0')
    .flatMap((entry) => {
      const path = entry.slice(entry.indexOf('\t') + 1);
      return isInputPath(path) || MAY_BE_READ.test(path) || entry.startsWith(SYMBOLIC_LINK) ? [`${path}\0`] : [];
    });
  git(top, ['checkout-index', `--prefix=${target}/`, '-z', '--stdin'], { env, input: paths.join('') });
}

/** The same roots as they were at a git revision. What git does not hold, such as downloaded modules, is today's. */
export async function workspaceAt(
  revision: string,
  now: Workspace,
  { get, readsNamedFiles }: InputFlags,
): Promise<Workspace> {
  const top = repositoryTop(realpathSync(now.base));
  if (!top || !now.isFolder) throw new InputError('--since needs a folder inside a git repository.');
  const scratch = mkdtempSync(join(tmpdir(), 'unknot-'));
  try {
    const copy = join(scratch, 'tree');
    checkOut(top, revision, copy, join(scratch, 'index'));
    const base = join(copy, relative(top, realpathSync(now.base)));
    mkdirSync(base, { recursive: true });
    mkdirSync(join(copy, '.git'));
    const reading = startReading(base);
    for (const root of now.roots) if (existsSync(join(base, root))) readFolder(reading, root);
    const named = new Set(now.options.variables?.flatMap((setting) => ('file' in setting ? [setting.file] : [])));
    for (const path of named) readIfPresent(reading, path);
    for (const [path, text] of now.files) {
      const isUntracked =
        isBorrowedPath(path) || ((isVariablesPath(path) || named.has(path)) && !existsSync(join(base, path)));
      if (isUntracked) reading.files.set(path, text);
    }
    const earlier = await completeWorkspace(reading, { get, readsNamedFiles }, () =>
      now.roots.filter((root) => holdsRoot(reading, root)),
    );
    return { ...earlier, options: now.options };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
