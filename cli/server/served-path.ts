import { createHash } from 'node:crypto';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import {
  createHost,
  findSettingsFolder,
  portableFiles,
  SETTINGS_FILE_NAME,
  withSafePaths,
  type Host,
  type Project,
  type Skipped,
} from '../../analysis/index.js';
import { NO_INPUTS, type Inputs } from '../../analysis/sharing/index.js';
import { InputError, isBorrowedPath, joinPath } from '../../parser/index.js';
import { repositoryTop } from '../paths.js';
import { diskSource } from '../sources/disk.js';
import { forThePage, targetOf, type Target } from '../target.js';
import { stampOf, type Stamps } from './watch.js';

/** What stays the same for as long as PATH is served. */
export interface ServedPath {
  readonly path: string;
  /** The repository that holds PATH, or else its own folder. Every path starts here, and nothing outside is touched. */
  readonly top: string;
  readonly name: string;
  /** The same in every run on this PATH, without saying where that is. */
  readonly id: string;
  readonly host: Host;
  /** Every module that has been served. The page may have edits to one that a branch no longer calls. */
  readonly folders: Set<string>;
  /** Of the last reading. */
  stamps: Stamps;
}

/** PATH as it is on disk now. */
export interface Served {
  readonly project: Project;
  readonly inputs: Inputs;
  readonly notServed: readonly Skipped[];
  readonly isWritable: boolean;
}

export function servedPath(given: string): ServedPath {
  if (!existsSync(given)) throw new InputError(`There is no file or folder at ${given}.`);
  const path = resolve(given);
  const folder = statSync(path).isDirectory() ? path : dirname(path);
  const id = createHash('sha256').update(realpathSync(path)).digest('hex').slice(0, 16);
  const top = repositoryTop(folder) ?? folder;
  return { path, top, name: basename(path), id, host: createHost(), folders: new Set(), stamps: new Map() };
}

/** Outside a repository, `check` finds settings above PATH, which the page may not have. */
function settingsOutOfReach({ top }: ServedPath, { settings }: Project): Skipped[] {
  const folder = settings.files.size ? undefined : findSettingsFolder(diskSource(top), '.');
  return folder === undefined ? [] : [{ path: joinPath(folder, SETTINGS_FILE_NAME), reason: `lies outside ${top}` }];
}

async function describeServed(
  served: ServedPath,
  { request, options, kind }: Target,
  project: Project,
): Promise<Served> {
  const portable = await portableFiles(project);
  const files = withSafePaths(portable);
  const unsafe = [...portable.keys()].filter((path) => !files.has(path));
  const { folder, isFragment, variables } = request;
  const varFiles = variables?.flatMap((setting) => ('file' in setting ? [setting.file] : []));
  return {
    project,
    inputs: { ...NO_INPUTS, files, folder, isFragment, varFiles, root: options?.root },
    notServed: [
      ...project.skipped,
      ...unsafe.map((path) => ({ path, reason: 'has a name that the page cannot hold' })),
      ...(kind === 'copy' ? [] : settingsOutOfReach(served, project)),
    ],
    isWritable: kind !== 'copy',
  };
}

export async function readServed(served: ServedPath): Promise<Served> {
  const { path, top, name, host, folders } = served;
  const stamps: Stamps = new Map([[path, stampOf(path)]]);
  const onLook = (place: string): void => {
    if (!stamps.has(place)) stamps.set(place, stampOf(place));
  };
  try {
    if (!existsSync(path)) throw new InputError(`\`${name}\` is not on disk now. The page follows it when it is back.`);
    const target = forThePage(await targetOf(path, { allRoots: true }, { base: top, isConfined: true, onLook }));
    const extraFolders = [...folders].filter((folder) => folder !== target.request.folder);
    const project = await host.open(target.source, { ...target.request, extraFolders, isLenient: true });
    for (const folder of project.loader.folders) if (!isBorrowedPath(`${folder}/`)) folders.add(folder);
    return await describeServed(served, target, project);
  } finally {
    served.stamps = stamps;
  }
}
