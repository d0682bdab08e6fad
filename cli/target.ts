// Turns PATH and the flags into a source and a request. What counts in them is for `analysis/project/` to say.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, resolve } from 'node:path';
import {
  isOutlinePath,
  isSettingsPath,
  memorySource,
  readLooseFile,
  readSettings,
  unlessUnreadable,
  type FileSource,
  type Options,
  type ProjectRequest,
} from '../analysis/index.js';
import {
  checkSize,
  folderOf,
  InputError,
  isConfigurationPath,
  isTerragruntEntry,
  isVariablesPath,
  joinPath,
  type Files,
} from '../parser/index.js';
import type { AnalysisFlags, EvidenceFlags } from './analysis-flags.js';
import { readEvidence } from './evidence.js';
import { portablePath } from './paths.js';
import { diskSource, type DiskLimits } from './sources/disk.js';

export interface InputFlags extends AnalysisFlags, EvidenceFlags {
  readonly root?: string | undefined;
  readonly exclude?: readonly string[] | undefined;
  readonly allRoots?: boolean | undefined;
}

export interface Target {
  /** The folder on disk that the project's paths start from. */
  readonly base: string;
  readonly source: FileSource;
  readonly request: ProjectRequest;
  /** A `copy` is a saved diagnosis, a plan or standard input: its files are not on disk. */
  readonly kind: 'folder' | 'file' | 'copy';
  /** For a file: its path in the project. */
  readonly file?: string | undefined;
  /** What the input itself says about how to diagnose it. Flags win over it. */
  readonly options?: Options;
}

/** Where PATH lies in a source. */
interface Place {
  readonly base: string;
  readonly source: FileSource;
  readonly folder: string;
}

export interface Confinement extends DiskLimits {
  /** A folder that holds PATH, for paths to start from. */
  readonly base?: string;
}

function isFolder(path: string): boolean {
  if (!existsSync(path)) throw new InputError(`There is no file or folder at ${path}.`);
  return statSync(path).isDirectory();
}

/** Unless it brings settings of its own, those beside it hold. */
async function copyTarget(
  { base, source, folder }: Place,
  files: Files,
  request: ProjectRequest = {},
): Promise<Target> {
  const settings = [...files.keys()].some(isSettingsPath) ? undefined : await readSettings(source, folder);
  return { base, kind: 'copy', source: memorySource(files), request: { ...request, files, settings } };
}

async function savedTarget(place: Place, name: string, text: string): Promise<Target> {
  const { fromSavedText, optionsOf, requestOf } = await import('../analysis/sharing/index.js');
  const inputs = fromSavedText(text, name);
  return { ...(await copyTarget(place, inputs.files, requestOf(inputs))), options: optionsOf(inputs) };
}

/** The configuration and variable files of the folder itself, by name. */
function filesIn({ source, folder }: Place): Files {
  const files = new Map<string, string>();
  for (const { name } of unlessUnreadable(() => source.list(folder)) ?? []) {
    const isWanted = isConfigurationPath(name) || isVariablesPath(name);
    const text = isWanted ? unlessUnreadable(() => source.read(joinPath(folder, name))) : undefined;
    if (text !== undefined) files.set(name, text);
  }
  return files;
}

/** A binary plan brings its source, and no variable file. Those beside it join its root. */
function withValuesBeside(place: Place, files: Files): Files {
  const outline = [...files.keys()].find(isOutlinePath);
  if (outline === undefined) return files;
  const values = [...filesIn(place)].filter(([name]) => isVariablesPath(name));
  return new Map([...values.map(([name, text]) => [joinPath(folderOf(outline), name), text] as const), ...files]);
}

async function fileTarget(place: Place, path: string): Promise<Target> {
  const { base, source, folder } = place;
  const isStandardInput = path === '-';
  if (!isStandardInput) checkSize(1, statSync(path).size);
  const name = isStandardInput ? 'stdin' : basename(path);
  const loose = await readLooseFile(name, readFileSync(isStandardInput ? 0 : path), () => filesIn(place));
  if (loose.kind === 'saved') return savedTarget(place, name, loose.text);
  const files = loose.kind === 'text' ? new Map([[loose.path, loose.text]]) : loose.files;
  if (isStandardInput) return copyTarget(place, files, { isFragment: loose.kind === 'text' });
  if (files.size !== 1) return copyTarget(place, withValuesBeside(place, files), { isFragment: false });

  const [[inner, text] = ['', '']] = files;
  const file = joinPath(folder, inner);
  const request = { folder, root: folder, files: new Map([[file, text]]), isFragment: true };
  // A plan's JSON has no source, so the one beside it is used.
  return {
    base,
    source,
    kind: 'file',
    file,
    request: { ...request, folders: loose.kind === 'plan' ? [folder] : undefined },
  };
}

function folderTarget({ base, source, folder }: Place, flags: InputFlags): Target {
  const root = flags.root === undefined ? undefined : joinPath(folder, flags.root);
  const request = { folder, folders: [folder], root, isDeep: flags.allRoots, isFragment: false };
  return { base, source, kind: 'folder', request };
}

async function withFlags(target: Target, flags: InputFlags): Promise<Target> {
  const { base, request } = target;
  const evidence = await readEvidence(base, flags);
  const variables = evidence.variables.length ? evidence.variables : (request.variables ?? []);
  const globs = flags.exclude?.map((glob) => (isAbsolute(glob) ? portablePath(base, glob) : glob)) ?? [];
  return {
    ...target,
    request: {
      ...request,
      files: new Map([...(request.files ?? []), ...evidence.files]),
      variables: [...evidence.environment, ...variables],
      processEnvironment: (name) => process.env[name],
      exclusions: globs.length ? ['.', portablePath(base, '.')].map((folder) => ({ folder, globs })) : [],
      fetchModules: flags.get ? (await import('./get-modules.js')).moduleFetcher() : undefined,
    },
  };
}

export async function targetOf(path: string, flags: InputFlags, confinement: Confinement = {}): Promise<Target> {
  const isOneFile = path === '-' || !isFolder(path);
  const home = isOneFile ? dirname(path) : path;
  const { base = home } = confinement;
  const place = { base, source: diskSource(base, confinement), folder: portablePath(base, home) };
  const isUnit = isTerragruntEntry(basename(path));
  return withFlags(isOneFile && !isUnit ? await fileTarget(place, path) : folderTarget(place, flags), flags);
}

/** The page has no environment, so it needs the files that Terragrunt's defaults lead to. */
export function forThePage(target: Target): Target {
  return { ...target, request: { ...target.request, processEnvironment: undefined } };
}

/** Several PATHs, named from the current folder. A file stands for its folder. */
export function targetOfSeveral(paths: readonly string[], flags: InputFlags): Promise<Target> {
  const folders = paths.map((path) => portablePath('.', isFolder(path) ? path : dirname(path)));
  const request = { folders, isDeep: flags.allRoots, isFragment: false };
  return withFlags({ base: '.', source: diskSource('.'), kind: 'folder', request }, flags);
}

/** The folders on disk that PATH, or each PATH, stands for. */
export const placesOf = ({ base, request }: Target): string[] =>
  (request.folders ?? ['.']).map((folder) => resolve(base, folder));
