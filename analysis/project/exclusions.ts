// An excluded folder counts only where one that is not excluded calls into it.
import {
  checkSize,
  createModuleLoader,
  folderOf,
  InputError,
  isBorrowedPath,
  isInputPath,
  localCalls,
  type Files,
  type ModuleLoader,
  type VariableSetting,
} from '../../parser/index.js';
import type { Survey } from '../roots/index.js';
import { followCalls } from './follow-calls.js';
import type { Project } from './project.js';
import { loaderOf, readFolder, type Reader } from './reader.js';
import type { Excluder } from './settings.js';

export function withoutExcluded(files: Files, isExcluded: Excluder): Files {
  return new Map([...files].filter(([path]) => isBorrowedPath(path) || !isExcluded(folderOf(path))));
}

function calledFolders(loader: ModuleLoader, isExcluded: Excluder): Set<string> {
  const called = new Set<string>();
  let callers = loader.folders.filter((folder) => !isExcluded(folder) && !isBorrowedPath(`${folder}/`));
  while (callers.length) {
    const folders = new Set(localCalls(loader, callers).map(({ folder }) => folder));
    callers = [...folders].filter((folder) => isExcluded(folder) && !called.has(folder));
    for (const folder of callers) called.add(folder);
  }
  return called;
}

/** Whether a folder is excluded, and nothing else calls into it. Those that are called are read, and count. */
export function uncalledAmong(reader: Reader, isExcluded: Excluder, variables: readonly VariableSetting[]): Excluder {
  const direct = [...calledFolders(loaderOf(reader), isExcluded)];
  for (const folder of direct) readFolder(reader, folder);
  followCalls(reader, direct, variables);
  const called = calledFolders(loaderOf(reader), isExcluded);
  const isUncalled: Excluder = (folder) => isExcluded(folder) && !called.has(folder);
  const counted = [...withoutExcluded(reader.files, isUncalled).values()];
  checkSize(
    counted.length,
    counted.reduce((sum, { length }) => sum + length, 0),
  );
  return isUncalled;
}

/** The roots as if the folders that are left out were not there, so that a call from one of them hides none. */
export async function surveyWithout(
  loader: ModuleLoader,
  isLeftOut: Excluder,
  surveyOf: (loader: ModuleLoader) => Promise<Survey>,
): Promise<Pick<Project, 'survey' | 'excludedRoots'>> {
  const files = withoutExcluded(loader.files, isLeftOut);
  const holdsNone = [...loader.files.keys()].every((path) => files.has(path) || !isInputPath(path));
  if (holdsNone) return { survey: await surveyOf(loader), excludedRoots: [] };
  const survey = await surveyOf(createModuleLoader(files, loader.modules));
  try {
    const { roots, units } = await surveyOf(loader);
    const excludedRoots = roots.filter(isLeftOut);
    const excludedUnits = [...units].filter(([folder]) => isLeftOut(folder));
    return { survey: { ...survey, units: new Map([...excludedUnits, ...survey.units]) }, excludedRoots };
  } catch (error) {
    // An excluded folder that is past a limit says so when it is chosen.
    if (error instanceof InputError) return { survey, excludedRoots: [] };
    throw error;
  }
}
