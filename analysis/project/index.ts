export { openAroundFailures, type PartlyOpen } from './broken-folders.js';
export { boundedCache, type Caches } from './caches.js';
export { transcriptFiles } from './printed-text.js';
export { isDocument, isKeptOutput, pathsHolding, refuseContents } from './contents.js';
export {
  isOutlinePath,
  isSafePath,
  isSettingsPath,
  isTemplatePath,
  isVariablesFile,
  isWorthKeeping,
  mayHoldInputs,
  SETTINGS_FILE_NAME,
} from './file-names.js';
export {
  listingOf,
  memorySource,
  UNHELD_FILES,
  withUnheld,
  unlessUnreadable,
  Unreadable,
  type FileSource,
  type FolderEntry,
} from './file-source.js';
export { automaticFilesBeside, openPlan, readLooseFile, type LooseFile } from './loose-file.js';
export { openProject, withFiles } from './open-project.js';
export { portableFiles, withSafePaths } from './portable.js';
export type { FetchedModules, Project, ProjectRequest } from './project.js';
export { readModuleFiles, type Skipped } from './reader.js';
export { repositoryOf } from './repository.js';
export {
  graphBetween,
  graphBetweenAll,
  isFragment,
  openRoot,
  outputsOfRoot,
  unitLoopsThrough,
  type OpenRoot,
} from './root.js';
export {
  findSettingsFolder,
  NO_SETTINGS,
  passedOverSettings,
  readSettings,
  type Exclusion,
  type FailOn,
  type Settings,
} from './settings.js';
