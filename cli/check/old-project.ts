import { resolve } from 'node:path';
import {
  NO_SETTINGS,
  openAroundFailures,
  readSettings,
  type Host,
  type PartlyOpen,
  type ProjectRequest,
} from '../../analysis/index.js';
import { InputError, isBorrowedPath } from '../../parser/index.js';
import { isInside, repositoryOfAll } from '../paths.js';
import { readGitTree, type GitTree } from '../sources/git.js';
import { revisionSource, type Revision } from '../sources/revision.js';
import { placesOf, type Target } from '../target.js';
import { inverted, renamedPath, renamedRoots, type Renames } from './renamed-roots.js';

/** Today's roots as they were at a revision. */
export interface OldProject extends PartlyOpen {
  readonly source: Revision;
  /** The old name of each root that has a new one. */
  readonly renames: Renames;
  /** The folders of the downloads that would have been the same then. */
  readonly pinned: readonly string[];
}

export function treeAt(revision: string, target: Target): GitTree {
  const places = placesOf(target);
  const top = repositoryOfAll(places);
  if (target.kind !== 'folder' || !top) throw new InputError('--since needs a folder inside a git repository.');
  if (!places.every((place) => isInside(top, place)))
    throw new InputError('--since needs every PATH to be in one git repository.');
  return readGitTree(top, revision);
}

/** Settings that cannot be read named no file that counted. */
async function variableFilesThen(source: Revision, folder: string): Promise<readonly string[]> {
  const settings = await readSettings(source, folder, true).catch((error: unknown) => {
    if (error instanceof InputError) return NO_SETTINGS;
    throw error;
  });
  return settings.varFiles;
}

/** Today's rules and flags judge both. The files that they name, and the settings' list of those, are of then. */
export async function openOldProject(
  tree: GitTree,
  { base, request }: Target,
  now: PartlyOpen,
  host: Host,
): Promise<OldProject> {
  const { project } = now;
  const renames = renamedRoots(tree, project);
  const newNames = inverted(renames);
  const source = revisionSource(tree, project.source, (path) => renamedPath(newNames, path));
  const oldRoot = (root: string): string => renames.get(root) ?? root;

  const pinned: string[] = [];
  const fetchToday = request.fetchModules;
  const fetchModules: ProjectRequest['fetchModules'] =
    fetchToday &&
    (async (missing) => {
      const fetched = await fetchToday(missing);
      pinned.push(...fetched.pinned);
      return fetched;
    });
  const varFiles = await variableFilesThen(source, oldRoot(request.folder ?? '.'));
  const given = [...project.settings.files, ...(request.files ?? [])];
  const schemaTables = given.filter(([path]) => isBorrowedPath(path));
  // One of these may be a pipe, which cannot be read twice.
  const outsideValues = given.filter(([path]) => !isInside(tree.top, resolve(base, path)));
  const opened = await openAroundFailures(host.open, source, {
    ...request,
    root: undefined,
    isDeep: false,
    folders: [...project.roots, ...now.failures.keys()].map(oldRoot),
    extraFolders: project.survey.roots.map(oldRoot),
    files: new Map([...schemaTables, ...outsideValues]),
    settings: { ...project.settings, varFiles, files: new Map() },
    variables: request.variables?.map((setting) =>
      'file' in setting ? { file: renamedPath(renames, setting.file) } : setting,
    ),
    fetchModules,
  });
  return { ...opened, source, renames, pinned };
}
