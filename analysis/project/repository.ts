// The other roots and the variable files around a root. Only the proof of a fix asks for them.
import {
  addToGroup,
  derivedOf,
  findRoots,
  folderOf,
  isConfigurationPath,
  isWithinFolder,
  joinPath,
  localCalls,
  outcomeWithinLimits,
  type Files,
  type ModuleLoader,
} from '../../parser/index.js';
import type { Repository } from '../refactors/index.js';
import { sourceOfRoot, stateReads, type RootSource } from '../roots/index.js';
import { isVariablesFile } from './file-names.js';
import { unlessUnreadable } from './file-source.js';
import { followCalls } from './follow-calls.js';
import type { Project } from './project.js';
import { createReader, loaderOf, type Reader } from './reader.js';
import { searchTree } from './search.js';
import { callersBeside, namesElsewhere } from './sharers.js';

const LARGEST_FILE = 1_000_000;
const TEST_FILE = /\.(tf|tofu)test\.(hcl|json)$/;

interface Whole {
  readonly loader: ModuleLoader;
  /** What each folder that was searched holds. None where the search ran into a limit. */
  readonly listings: Reader['listings'];
}

function readWhole(project: Project): Whole {
  const whole = outcomeWithinLimits(() => {
    const reader = createReader(project.source, project.files, project.loader.modules);
    searchTree(reader, '.');
    followCalls(reader, loaderOf(reader).folders, []);
    return { loader: loaderOf(reader), listings: reader.listings };
  });
  return whole ?? { loader: project.loader, listings: new Map() };
}

function callersByFolder(project: Project): ReadonlyMap<string, readonly string[]> {
  const { loader } = derivedOf(project, readWhole);
  const callers = new Map<string, string[]>();
  for (const { call, folder } of localCalls(loader, loader.folders))
    addToGroup(callers, folder, folderOf(call.span.file));
  return callers;
}

/** A Terragrunt unit's module counts as a root, whose variables may have any value. */
function allRoots(project: Project): ReadonlySet<string> {
  const ofUnits = [...project.survey.units.values()].flatMap(({ moduleFolder }) => moduleFolder ?? []);
  return new Set([...findRoots(derivedOf(project, readWhole).loader), ...ofUnits]);
}

function rootsReaching(project: Project, folders: readonly string[]): string[] {
  const callers = derivedOf(project, callersByFolder);
  const reaching = new Set(folders);
  for (const folder of reaching) for (const caller of callers.get(folder) ?? []) reaching.add(caller);
  return [...derivedOf(project, allRoots)].filter((root) => reaching.has(root));
}

function readSmall({ source }: Project, paths: readonly string[]): Files {
  const read = (path: string): [string, string][] => {
    const text = unlessUnreadable(() =>
      (source.sizeOf(path) ?? Infinity) < LARGEST_FILE ? source.read(path) : undefined,
    );
    return text === undefined ? [] : [[path, text]];
  };
  return new Map(paths.toSorted().flatMap(read));
}

function testFilesOf(project: Project, folder: string): Files {
  const pathsIn = (each: string): string[] =>
    (unlessUnreadable(() => project.source.list(each)) ?? []).map(({ name }) => joinPath(each, name));
  const paths = [folder, joinPath(folder, 'tests')].flatMap(pathsIn);
  return readSmall(
    project,
    paths.filter((path) => TEST_FILE.test(path)),
  );
}

function variableFiles(project: Project): Files {
  const paths = [...derivedOf(project, readWhole).listings].flatMap(([folder, entries]) =>
    entries.map(({ name }) => joinPath(folder, name)),
  );
  return readSmall(project, paths.filter(isVariablesFile));
}

/** A variable file belongs to the nearest module at or above its folder, and else to every root. */
function variableFilesOf(project: Project, root: string): Files {
  const { loader } = derivedOf(project, readWhole);
  const ownerOf = (folder: string): string | undefined => {
    if (loader.pathsIn(folder).some(isConfigurationPath)) return folder;
    return folder === '.' ? undefined : ownerOf(folderOf(folder));
  };
  return new Map([...derivedOf(project, variableFiles)].filter(([path]) => (ownerOf(folderOf(path)) ?? root) === root));
}

function isOfUnit({ survey: { units } }: Project, folder: string): boolean {
  return units.has(folder) || [...units.values()].some(({ moduleFolder }) => moduleFolder === folder);
}

export function repositoryOf(project: Project): Repository {
  const { loader, survey, variables } = project;
  const sourceOf = (root: string): RootSource => sourceOfRoot(loader, root, survey.units.get(root), variables);
  return {
    openRoots: survey.roots,
    isOfUnit: (folder) => isOfUnit(project, folder),
    stateReads: (runtime) => stateReads(loader, survey, sourceOf, runtime),
    testFilesOf: (folder) => testFilesOf(project, folder),
    loader: () => derivedOf(project, readWhole).loader,
    rootsReaching: (folders) => rootsReaching(project, folders),
    callersBeside: (folder, known) => callersBeside(project, folder, known),
    namesElsewhere: (file) => namesElsewhere(project, file),
    seesCallersOf: (folder) => isWithinFolder(folder, '.') && derivedOf(project, readWhole).listings.size > 0,
    variableFilesOf: (root) => variableFilesOf(project, root),
    examined: new Map(),
  };
}
