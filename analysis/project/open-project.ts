import {
  createModuleLoader,
  distinct,
  isBorrowedPath,
  isInputPath,
  isWithinFolder,
  joinPath,
  LOCK_FILE,
  UNIT_FILES,
  type Files,
} from '../../parser/index.js';
import { changedPaths } from '../editing/index.js';
import { surveyRoots, type Survey } from '../roots/index.js';
import type { Caches } from './caches.js';
import { contentsOf, type Contents } from './contents.js';
import { createDataFiles } from './data-files.js';
import { surveyWithout, uncalledAmong, withoutExcluded } from './exclusions.js';
import { overlaySource, type FileSource } from './file-source.js';
import type { Project, ProjectRequest } from './project.js';
import { readModules } from './read-modules.js';
import { addFile, createReader, holdsRoot, loaderOf, readFile, readFolder, type Reader } from './reader.js';
import { searchFolders, type Search } from './search.js';
import { excluderOf, passedOverSettings, readSettings, type Excluder } from './settings.js';

function chooseRoots(
  reader: Reader,
  { root }: ProjectRequest,
  { named, searched }: Search,
  survey: Survey,
  isExcluded: Excluder,
): string[] {
  if (root !== undefined) return holdsRoot(reader, root) || survey.units.has(root) ? [root] : [];
  const found = survey.roots.filter((each) => searched.some((folder) => isWithinFolder(each, folder)));
  const isOnlyIncluded = (folder: string): boolean =>
    !survey.units.has(folder) && UNIT_FILES.some((name) => reader.files.has(joinPath(folder, name)));
  return distinct([...named, ...found]).filter((each) => !isExcluded(each) && !isOnlyIncluded(each));
}

/** The given files of excluded folders are held, and count towards no limit. */
function readerOf(source: FileSource, given: Files, isExcluded: Excluder, { modules }: Caches): Reader {
  const reader = createReader(source, withoutExcluded(given, isExcluded), modules);
  for (const [path, text] of given) if (!reader.files.has(path)) addFile(reader, path, text);
  return reader;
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
  const matchesGlob = await excluderOf(source.place, [...settings.exclusions, ...(request.exclusions ?? [])]);
  const isPassedOver: Excluder = (folder) => request.passedOver?.has(folder) === true;
  const isSkipped: Excluder = (folder) => matchesGlob(folder) || isPassedOver(folder);
  const reader = readerOf(source, new Map([...settings.files, ...(request.files ?? [])]), isSkipped, caches);
  const dataFiles = createDataFiles(source, reader);
  for (const setting of variables) if ('file' in setting) readFile(reader, setting.file);

  // Whoever points at one folder wants it read, and at one root means it, whatever the settings skip.
  const pointedAt = request.folders?.length === 1 ? request.folders : [];
  const search = searchFolders(reader, request, pointedAt.some(matchesGlob) ? isPassedOver : isSkipped);
  for (const folder of request.extraFolders ?? []) if (!isPassedOver(folder)) readFolder(reader, folder);
  const meant = new Set([request.root, ...(search.searched.length ? [] : pointedAt)]);
  const isExcluded: Excluder = (folder) => isSkipped(folder) && !meant.has(folder);
  const isLeftOut = uncalledAmong(reader, isExcluded, variables);
  const textOf = (path: string): string | undefined =>
    isInputPath(path) ? readFile(reader, path) : dataFiles.text(path);
  const { survey, excludedRoots } = await surveyWithout(loaderOf(reader), isLeftOut, (loader) =>
    surveyRoots(loader, source.place, { ...dataFiles, text: textOf }, caches.documents, request.processEnvironment),
  );
  const roots = chooseRoots(reader, request, search, survey, isExcluded);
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
    processEnvironment: request.processEnvironment,
    dataFiles,
    skipped: [...reader.skipped.values()],
    extent: extentOf(reader, request.isFragment),
    loader,
    survey,
    roots,
    excludedRoots,
    isLeftOut,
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
  const surveyed = await surveyWithout(loader, project.isLeftOut, (own) =>
    surveyRoots(own, source.place, dataFiles, caches.documents, project.processEnvironment),
  );
  return { ...project, ...contents, ...surveyed, source, dataFiles, loader, caches, derived: new Map() };
}
