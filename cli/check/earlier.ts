import {
  ALL_ROOTS,
  analyseRoot,
  earlierOf,
  NOTHING_EARLIER,
  type Analysis,
  type Earlier,
  type Host,
  type Project,
} from '../../analysis/index.js';
import { InputError, isBorrowedPath, isVariablesPath } from '../../parser/index.js';
import { gitSource } from '../sources/git.js';
import type { Target } from '../target.js';

/** The same roots as they were at a git revision, under today's settings. What git does not hold is today's too. */
async function projectAt(revision: string, { kind, request }: Target, now: Project, host: Host): Promise<Project> {
  if (kind !== 'folder') throw new InputError('--since needs a folder inside a git repository.');
  const source = gitSource(revision, now.source);
  const named = new Set(now.variables.flatMap((setting) => ('file' in setting ? [setting.file] : [])));
  const isUntracked = (path: string): boolean =>
    isBorrowedPath(path) || ((isVariablesPath(path) || named.has(path)) && source.sizeOf(path) === undefined);
  return host.open(source, {
    folders: now.roots,
    files: new Map([...now.files].filter(([path]) => isUntracked(path))),
    settings: { ...now.settings, files: new Map() },
    variables: request.variables,
    isFragment: false,
    fetchModules: request.fetchModules,
  });
}

/** What each of today's analyses is compared with. */
export async function earlierReader(
  revision: string,
  target: Target,
  now: Project,
  host: Host,
): Promise<(analysis: Analysis) => Promise<Earlier>> {
  const earlier = await projectAt(revision, target, now, host);
  return async ({ root, options: { scenario, isOneOfAll } }) => {
    if (!earlier.roots.length || (root !== ALL_ROOTS && !earlier.roots.includes(root))) return NOTHING_EARLIER;
    try {
      return earlierOf(await analyseRoot(earlier, root, { scenario, isOneOfAll }));
    } catch (error) {
      if (error instanceof InputError) return NOTHING_EARLIER;
      throw error;
    }
  };
}
