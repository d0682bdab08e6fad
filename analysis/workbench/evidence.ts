import {
  folderOf,
  GIVEN_MODULES_FOLDER,
  givenModulesFile,
  InputError,
  isConfigurationPath,
  joinPath,
  readGivenModules,
  subfolderOf,
  type Files,
  type ModuleSource,
} from '../../parser/index.js';
import { slug } from '../editing/index.js';
import { addFiles } from './files.js';
import type { Workbench } from './workbench.js';

/** The files that give a call its source. The shallowest folder with configuration among `given` is the module. */
export function withGivenModule(files: Files, asked: ModuleSource, given: Files): Files {
  const paths = [...given.keys()].filter(isConfigurationPath);
  const subfolder = subfolderOf(asked.source);
  const folders = [...new Set(paths.map(folderOf))].sort(
    (a, b) => Number(b === '.') - Number(a === '.') || a.split('/').length - b.split('/').length,
  );
  const top = folders.find((folder) => folder === subfolder) ?? folders[0];
  if (top === undefined) throw new InputError('There is no .tf file among these, so they are no module.');
  const home = `${GIVEN_MODULES_FOLDER}/${slug(asked.source)}-${readGivenModules(files).size + 1}`;
  const placed = paths.map((path) => [joinPath(home, path), given.get(path) ?? ''] as const);
  return new Map([...placed, givenModulesFile(files, [{ ...asked, folder: joinPath(home, top) }])]);
}

/** Adds what informs the diagnosis, and stays on the root that is on show. */
export function addEvidenceFiles(bench: Workbench, added: Files, root: string | undefined): Workbench {
  return addFiles(bench, added, { root });
}
