import {
  createModuleLoader,
  givenModulesFile,
  isBorrowedPath,
  isInputPath,
  isWithinFolder,
  joinPath,
  LOCK_FILE,
  type Files,
  type VariableSetting,
} from '../../parser/index.js';
import { changedPaths } from '../editing/index.js';
import { surveyRoots, type Survey } from '../roots/index.js';
import type { Caches } from './caches.js';
import { contentsOf, type Contents } from './contents.js';
import { createDataFiles } from './data-files.js';
import { overlaySource, type FileSource } from './file-source.js';
import { followCalls, missingSources } from './follow-calls.js';
import type { Project, ProjectRequest } from './project.js';
import { addFile, createReader, holdsRoot, loaderOf, readFile, readFolder, readTree, type Reader } from './reader.js';
import { excluderOf, passedOverSettings, readSettings, type Settings } from './settings.js';

/** The folders that are roots because they were named, and those that were searched. */
interface Search {
  readonly named: readonly string[];
  readonly searched: readonly string[];
}

function searchFolders(reader: Reader, { folder = '.', folders, isDeep, root }: ProjectRequest): Search {
  const named: string[] = [];
  const searched = folders ? [] : [folder];
  if (folders && root !== undefined) readFolder(reader, root);
  for (const each of root !== undefined && !isDeep ? [] : (folders ?? [])) {
    readFolder(reader, each);
    const isRoot = holdsRoot(reader, each);
    if (isRoot) named.push(each);
    if (isRoot && !isDeep) continue;
    searched.push(each);
    readTree(reader, each);
  }
  return { named, searched };
}

async function chooseRoots(
  reader: Reader,
  { root, exclusions = [], folders }: ProjectRequest,
  settings: Settings,
  { named, searched }: Search,
  survey: Survey,
): Promise<string[]> {
  if (root !== undefined) return holdsRoot(reader, root) ? [root] : [];
  const found = survey.roots.filter((each) => searched.some((folder) => isWithinFolder(each, folder)));
  const roots = [...new Set([...named, ...found])];
  // Whoever points at one root means it, whatever the settings skip.
  if (folders?.length === 1 && !searched.length) return roots;
  const isExcluded = await excluderOf(reader.source.place, [...settings.exclusions, ...exclusions]);
  return roots.filter((each) => !isExcluded(each));
}

/** Reads the modules of the roots and all that they call. */
async function readModules(
  reader: Reader,
  { folders: places, extraFolders = [], fetchModules }: ProjectRequest,
  { units }: Survey,
  roots: readonly string[],
  variables: readonly VariableSetting[],
): Promise<void> {
  const moduleFolderOf = (root: string): string | undefined => (units.has(root) ? units.get(root)?.moduleFolder : root);
  const folders = [...new Set(roots.flatMap((root) => moduleFolderOf(root) ?? []))];
  for (const folder of [...(places ? folders : []), ...extraFolders]) readFolder(reader, folder);
  followCalls(reader, folders, variables);
  if (!fetchModules) return;
  const ofUnits = roots.flatMap((root) => units.get(root)?.remoteSource ?? []);
  const fetched = await fetchModules(missingSources(reader, folders, variables, ofUnits));
  for (const [path, text] of fetched.files) addFile(reader, path, text);
  if (fetched.modules.length) addFile(reader, ...givenModulesFile(reader.files, fetched.modules));
}

function extentOf({ configuration }: Contents, isFragment: boolean | undefined): Project['extent'] {
  if (isFragment !== undefined) return isFragment ? 'fragment' : 'whole';
  const own = [...configuration.keys()].filter((path) => isInputPath(path) && !isBorrowedPath(path));
  return own.length === 1 ? 'fragment' : 'unsaid';
}

/** Throws an `InputError` for settings that cannot be read, and past a limit. */
export async function openProject(source: FileSource, request: ProjectRequest, caches: Caches): Promise<Project> {
  const settings = request.settings ?? (await readSettings(source, request.folder ?? '.', request.isLenient));
  const variables = [...settings.varFiles.map((file) => ({ file })), ...(request.variables ?? [])];
  const reader = createReader(source, new Map([...settings.files, ...(request.files ?? [])]), caches.modules);
  const dataFiles = createDataFiles(source, reader);
  for (const setting of variables) if ('file' in setting) readFile(reader, setting.file);

  const search = searchFolders(reader, request);
  const textOf = (path: string): string | undefined =>
    isInputPath(path) ? readFile(reader, path) : dataFiles.text(path);
  const survey = await surveyRoots(loaderOf(reader), source.place, { ...dataFiles, text: textOf }, caches.documents);
  const roots = await chooseRoots(reader, request, settings, search, survey);
  await readModules(reader, request, survey, roots, variables);
  // A file that was given alone still has its folder's lock file.
  for (const root of roots) readFile(reader, joinPath(root, LOCK_FILE));
  // These are held so that a copy of the project names them too.
  for (const path of roots.flatMap((root) => passedOverSettings(source, settings, root) ?? [])) readFile(reader, path);

  const { files, configuration, kinds } = reader;
  const loader = loaderOf(reader);
  return {
    source,
    files,
    configuration,
    kinds,
    settings,
    variables,
    dataFiles,
    skipped: [...reader.skipped.values()],
    extent: extentOf(reader, request.isFragment),
    loader,
    survey,
    roots,
    caches: { ...caches, modules: loader.modules },
    derived: new Map(),
  };
}

/** The same project with other texts, such as a fix leaves. A fix that adds a file does not make a fragment whole. */
export async function withFiles(project: Project, files: Files): Promise<Project> {
  const edited = new Map(changedPaths(project.files, files).map((path) => [path, files.get(path) ?? '']));
  const source = overlaySource(project.source, edited);
  const contents = contentsOf(files);
  const dataFiles = createDataFiles(source, contents);
  const loader = createModuleLoader(contents.configuration, project.caches.modules);
  const caches = { ...project.caches, modules: loader.modules };
  const survey = await surveyRoots(loader, source.place, dataFiles, caches.documents);
  return { ...project, ...contents, source, dataFiles, loader, survey, caches, derived: new Map() };
}
