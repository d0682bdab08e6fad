import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import {
  ALL_ROOTS,
  analyse,
  checkOptions,
  surveyRoots,
  type Analysis,
  type DiskPlace,
  type Options,
} from '../analysis/index.js';
import {
  createModuleLoader,
  folderOf,
  InputError,
  isConfigurationPath,
  isInputPath,
  isVariablesPath,
  joinPath,
  pathsByFolder,
  relativePath,
  UNIT_FILE,
  type Diagnostic,
  type Files,
  type Module,
} from '../parser/index.js';
import { namesAddresses, optionsFromFlags, type AnalysisFlags, type EvidenceFlags } from './analysis-flags.js';
import { addEvidence, portablePath } from './evidence.js';
import { followCalls } from './follow-calls.js';
import { readNamedFiles } from './named-files.js';
import { showProgress } from './progress.js';
import {
  readFolder,
  readIfPresent,
  readTree,
  repositoryTop,
  startReading,
  type Reading,
  type Skipped,
} from './read-files.js';
import { readSingleFile } from './single-file.js';

export interface Workspace {
  /** The folder on disk that paths are relative to. */
  readonly base: string;
  readonly files: Files;
  readonly skipped: readonly Skipped[];
  readonly roots: readonly string[];
  readonly isFolder: boolean;
  /** A saved diagnosis or a plan: its files are not on disk. */
  readonly isComplete?: boolean | undefined;
  readonly modules: ReadonlyMap<string, Module>;
  /** What the input and its evidence say about how to diagnose it. */
  readonly options: Options;
}

export interface InputFlags extends AnalysisFlags, EvidenceFlags {
  readonly root?: string;
  /** A folder that no module call and no link may lead out of. */
  readonly within?: string;
  /** Whether to read the files that functions such as `templatefile` name. They never go into a link or a page. */
  readonly readsNamedFiles?: boolean;
  readonly isExcluded?: (root: string) => boolean;
}

/** `root` reads one root module and what it calls. `tree` reads all under PATH as well. */
export type Extent = 'root' | 'tree';

function diskPlaceOf(base: string): DiskPlace {
  const portable = (path: string): string => resolve(path).split(sep).join('/');
  return { folder: portable(base), repository: portable(repositoryTop(base) ?? base) };
}

/** Follows the roots to all that they need. `choose` picks the roots among those that were found. */
export async function completeWorkspace(
  reading: Reading,
  flags: InputFlags,
  choose: (found: readonly string[]) => readonly string[],
): Promise<Workspace> {
  const { base, files } = reading;
  const disk = diskPlaceOf(base);
  const loader = createModuleLoader(files);
  const { roots: found, units } = await surveyRoots(files, loader, disk, (path) => readIfPresent(reading, path));
  const roots = choose(found);
  const folders = [
    ...new Set(roots.flatMap((root) => (units.has(root) ? (units.get(root)?.moduleFolder ?? []) : [root]))),
  ];
  for (const folder of folders)
    if (!reading.folders.has(folder) && units.size && existsSync(join(base, folder))) readFolder(reading, folder);
  const variables = await addEvidence(reading, flags);
  const modules = followCalls(reading, folders, loader.modules, variables);
  if (flags.get) {
    const ofUnits = roots.flatMap((root) => units.get(root)?.remoteSource ?? []);
    await (await import('./get-modules.js')).getModules(reading, folders, ofUnits, modules, variables);
  }
  const skipped = [...reading.skipped.values()];
  if (flags.readsNamedFiles) await readNamedFiles(reading, folders, modules, variables);
  return { base, files: new Map(files), skipped, roots, isFolder: true, modules, options: { disk, variables } };
}

async function openFile(path: string, flags: InputFlags): Promise<Workspace> {
  const { files, options, isComplete, isPlan } = await readSingleFile(path);
  const reading = startReading(path === '-' ? '.' : dirname(path), flags.within, files);
  const root = (isPlan ? [...files.keys()].at(-1) : options?.root) ?? '.';
  // A plan's JSON has no source, so the one beside it is used.
  if (isPlan && !isComplete) readFolder(reading, '.');
  const hasCalls = path !== '-' && !isComplete && [...reading.files.keys()].some(isConfigurationPath);
  if (hasCalls) return { ...(await completeWorkspace(reading, flags, () => ['.'])), roots: [root], isFolder: false };
  const variables = (await addEvidence(reading, flags)) ?? options?.variables;
  const { base } = reading;
  return {
    base,
    files: reading.files,
    skipped: [],
    roots: [root],
    isFolder: false,
    isComplete,
    modules: new Map(),
    options: { ...options, variables },
  };
}

export const holdsRoot = ({ files }: Reading, folder: string): boolean =>
  files.has(joinPath(folder, UNIT_FILE)) || !!pathsByFolder(files).get(folder)?.some(isConfigurationPath);

function openFolder(path: string, extent: Extent, flags: InputFlags): Promise<Workspace> {
  const { root, within, isExcluded } = flags;
  const reading = startReading(path, within);
  const top = joinPath(root ?? '.');
  readFolder(reading, top);
  const isRoot = holdsRoot(reading, top);
  if (root !== undefined && !isRoot) throw new InputError(`There is no configuration in ${join(path, root)}.`);
  if (!isRoot || extent === 'tree') readTree(reading);
  const isNamed = isRoot && (extent === 'root' || root !== undefined);
  return completeWorkspace(reading, flags, (found) => (isNamed ? [top] : found.filter((each) => !isExcluded?.(each))));
}

function checkExists(path: string): void {
  if (!existsSync(path)) throw new InputError(`There is no file or folder at ${path}.`);
}

export function openWorkspace(path: string, extent: Extent, flags: InputFlags = {}): Promise<Workspace> {
  if (path !== '-') checkExists(path);
  if (basename(path) === UNIT_FILE) return openFolder(dirname(path), 'root', flags);
  return path !== '-' && statSync(path).isDirectory() ? openFolder(path, extent, flags) : openFile(path, flags);
}

/** Several PATHs, named from the current folder. A file stands for its folder. */
export function openSeveral(paths: readonly string[], extent: Extent, flags: InputFlags): Promise<Workspace> {
  const reading = startReading('.');
  const [named, searched] = [new Set<string>(), new Set<string>()];
  for (const path of paths) {
    checkExists(path);
    const folder = portablePath('.', statSync(path).isDirectory() ? path : dirname(path));
    readFolder(reading, folder);
    const isRoot = holdsRoot(reading, folder);
    if (isRoot) named.add(folder);
    if (isRoot && extent === 'root') continue;
    searched.add(folder);
    readTree(reading, folder);
  }
  const isBelow = (root: string): boolean =>
    [...searched].some((folder) => !relativePath(folder, root).startsWith('..'));
  return completeWorkspace(reading, flags, (found) =>
    [...new Set([...named, ...found.filter(isBelow)])].filter((root) => !flags.isExcluded?.(root)),
  );
}

/** What could not be read may hold edges and declarations. */
function skippedIn({ skipped }: Workspace, analysis: Analysis): Diagnostic[] {
  const { subject, root } = analysis;
  const scopes = subject.kind === 'configuration' ? [...subject.configuration.scopes.values()] : [];
  const folders = new Set([root, ...scopes.map(({ module }) => module?.folder)]);
  return skipped
    .filter(({ path }) => (isInputPath(path) ? folders.has(folderOf(path)) : root === ALL_ROOTS))
    .map(({ path, reason }) => ({
      severity: isVariablesPath(path) ? 'note' : 'warning',
      message: `${path} ${reason}.`,
      hidesEdges: isConfigurationPath(path),
    }));
}

export async function analyseRoot(workspace: Workspace, root: string | undefined, more: Options): Promise<Analysis> {
  const { files, isFolder, isComplete, modules, options, skipped } = workspace;
  const lacksFiles = skipped.some(({ path }) => folderOf(path) === root && isConfigurationPath(path));
  const fragment = isComplete ? undefined : !isFolder || lacksFiles;
  const analysis = await analyse(files, { ...options, ...more, root, fragment, onProgress: showProgress }, modules);
  return { ...analysis, diagnostics: [...skippedIn(workspace, analysis), ...analysis.diagnostics] };
}

/** A folder is the root module if it holds configuration itself, or if there is only one below it. */
export async function analyseWorkspace(workspace: Workspace, flags: AnalysisFlags): Promise<Analysis> {
  const { roots, base } = workspace;
  if (roots.length > 1 && !roots.includes('.')) {
    const list = roots.map((root) => `  ${root}`).join('\n');
    throw new InputError(
      `${base} holds ${roots.length} root modules. Name one with --root, or run \`unknot check --all-roots\`:\n${list}`,
    );
  }
  const analysis = await analyseRoot(workspace, roots.includes('.') ? '.' : roots[0], optionsFromFlags(flags));
  showProgress('');
  if (namesAddresses(flags) && analysis.subject.kind !== 'configuration')
    throw new InputError(
      '--replace and --change need the configuration: a plan, a graph or an error has no arguments to follow.',
    );
  checkOptions(analysis);
  return analysis;
}
