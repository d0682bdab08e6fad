import { join } from 'node:path';
import { openAroundFailures, type Host, type PartlyOpen } from '../../analysis/index.js';
import { folderOf } from '../../parser/index.js';
import { portablePath, realTarget } from '../paths.js';
import type { GitTree } from '../sources/git.js';
import { isSourceCode } from '../sources/revision.js';
import type { Target } from '../target.js';
import type { OldProject } from './old-project.js';

/** The roots of the old revision whose folders hold no source any more, and have no new name. */
export async function deletedRoots(
  tree: GitTree,
  { request }: Target,
  old: OldProject,
  { project }: PartlyOpen,
  host: Host,
): Promise<string[]> {
  const base = realTarget(project.source.place.folder);
  const changed = [...tree.blobs].flatMap(([path, { isChanged }]) =>
    isChanged && isSourceCode(path) ? folderOf(path) : [],
  );
  const folders = [...new Set(changed)].map((folder) => portablePath(base, join(tree.top, folder)));
  const renamed = new Set(old.renames.values());
  const gone = new Set(
    folders.filter(
      (folder) => !renamed.has(folder) && !project.source.list(folder)?.some(({ name }) => isSourceCode(name)),
    ),
  );
  if (!gone.size) return [];
  const settings = { ...project.settings, varFiles: [], files: new Map() };
  const then = await openAroundFailures(host.open, old.source, { ...request, settings, fetchModules: undefined });
  return then.project.roots.filter((root) => gone.has(root));
}
