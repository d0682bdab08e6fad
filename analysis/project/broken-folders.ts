import { checkSize, distinct, folderOf } from '../../parser/index.js';
import { isPartOfModule } from './file-names.js';
import { unlessUnreadable, type FileSource } from './file-source.js';
import type { Open, Project, ProjectRequest } from './project.js';
import { foldersIn } from './search.js';
import { excluderOf, readSettings } from './settings.js';

export interface PartlyOpen {
  readonly project: Project;
  /** What was thrown for each folder that the project lacks. */
  readonly failures: ReadonlyMap<string, unknown>;
}

/** The folders that the request may lead to, found without reading a file. */
function moduleFolders(source: FileSource, { folders = [], isDeep }: ProjectRequest): string[] {
  const holdsModule = (folder: string): boolean =>
    unlessUnreadable(() => source.list(folder))?.some(({ name }) => isPartOfModule(name)) ?? false;
  const searched = new Set(folders.filter((folder) => isDeep || !holdsModule(folder)));
  for (const folder of searched) for (const inner of foldersIn(source, folder)) searched.add(inner);
  return distinct([...folders, ...searched]).filter(holdsModule);
}

/** Opens each folder by itself. Throws once those that do open are past a limit together. */
async function failingFolders(open: Open, source: FileSource, request: ProjectRequest): Promise<Map<string, unknown>> {
  const settings = request.settings ?? (await readSettings(source, request.folder ?? '.', request.isLenient));
  const isExcluded = await excluderOf(source.place, [...settings.exclusions, ...(request.exclusions ?? [])]);
  const failures = new Map<string, unknown>();
  let [count, bytes] = [0, 0];
  for (const folder of moduleFolders(source, request).filter((each) => !isExcluded(each))) {
    const alone = { settings, files: request.files, variables: request.variables, folders: [folder], root: folder };
    const opened = await open(source, alone).catch((error: unknown) => void failures.set(folder, error));
    for (const [path, text] of opened?.files ?? [])
      if (folderOf(path) === folder) checkSize(++count, (bytes += text.length));
  }
  return failures;
}

/** Opens several roots. A folder that cannot be opened is left out, and stops no other. */
export async function openAroundFailures(open: Open, source: FileSource, request: ProjectRequest): Promise<PartlyOpen> {
  try {
    return { project: await open(source, request), failures: new Map() };
  } catch (error) {
    const failures = await failingFolders(open, source, request);
    if (!failures.size) throw error;
    return { project: await open(source, { ...request, passedOver: new Set(failures.keys()) }), failures };
  }
}
