import { createHash } from 'node:crypto';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { isSafePath, type Inputs } from '../../analysis/sharing/index.js';
import { createModuleLoader, isInputPath, localCalls } from '../../parser/index.js';
import { repositoryTop, type Skipped } from '../read-files.js';
import { pathFromTop, inputsOf, topOf } from '../inputs.js';
import { openWorkspace, type Workspace } from '../workspace.js';
import { isInside } from '../write-changes.js';

/** What the page is told about PATH, besides its files. */
interface About {
  readonly name: string;
  /** The same in every run on this PATH, without saying where that is. */
  readonly id: string;
  /** Where PATH lies among the inputs' paths. */
  readonly folder: string;
  readonly notServed: readonly Skipped[];
  readonly isWritable: boolean;
}

export interface Served {
  readonly about: About;
  readonly inputs: Inputs;
  readonly roots: readonly string[];
  /** The folder on disk that the inputs' paths start from. */
  readonly top: string;
  /** Nothing outside this folder is read or written. */
  readonly boundary: string;
  /** The files and folders on disk where a change may matter. */
  readonly watched: readonly string[];
}

/** The repository that holds PATH, or else PATH's own folder. */
function boundaryOf(path: string): string {
  const folder = statSync(path).isDirectory() ? path : dirname(path);
  return repositoryTop(folder) ?? resolve(folder);
}

/** The workspace without what the page may not have, which joins the skipped files. */
function onlyConfiguration(workspace: Workspace): Workspace {
  if (workspace.isComplete) return workspace;
  const files = new Map(workspace.files);
  const skipped = [...workspace.skipped];
  const [given] = workspace.isFolder ? [] : files.keys();
  const rebased = pathFromTop(workspace);
  for (const path of files.keys()) {
    if (path !== given && !isInputPath(path)) skipped.push({ path, reason: 'is not configuration' });
    else if (!isSafePath(rebased(path))) skipped.push({ path, reason: 'has a name that the page cannot hold' });
  }
  for (const { path } of skipped) files.delete(path);
  return { ...workspace, files, skipped };
}

/** Besides PATH: called modules, also those that do not exist yet, and the targets of links. */
function placesRead({ base, files, modules, isComplete }: Workspace, boundary: string): string[] {
  if (isComplete) return [];
  const called = localCalls(files, createModuleLoader(files, modules), [...modules.keys()]).map(({ folder }) => folder);
  const places = [...new Set([...called, ...files.keys()])].map((path) => resolve(base, path));
  return places
    .filter((place) => isInside(boundary, place))
    .map((place) => (existsSync(place) ? realpathSync(place) : place));
}

/** PATH as it is on disk now. */
export async function readServed(path: string): Promise<Served> {
  // Where PATH is missing, the reader says so.
  const boundary = existsSync(path) ? boundaryOf(path) : path;
  const workspace = onlyConfiguration(await openWorkspace(path, 'tree', { within: boundary }));
  const rebased = pathFromTop(workspace);
  const realPath = realpathSync(path);
  const about = {
    name: basename(resolve(path)),
    id: createHash('sha256').update(realPath).digest('hex').slice(0, 16),
    folder: rebased('.'),
    notServed: workspace.skipped,
    isWritable: !workspace.isComplete,
  };
  return {
    about,
    inputs: inputsOf(workspace),
    roots: workspace.roots.map(rebased),
    top: topOf(workspace),
    boundary,
    watched: [realPath, ...placesRead(workspace, boundary)],
  };
}
