import {
  addToGroup,
  InputError,
  joinPath,
  localCalls,
  MANIFEST_PATH,
  readManifest,
  type VariableSetting,
} from '../../parser/index.js';
import { noteLinkedFolders } from './linked-folders.js';
import { loaderOf, readFile, readFolder, type Reader } from './reader.js';

/** No real tree is this deep, so past it a folder that comes up again and again is reached through a link. */
const SUSPECT_DEPTH = 20;

function refuseEndlessCalls({ source }: Reader, visits: Map<string, string[]>, folder: string): void {
  if (!source.identityOf || folder.split('/').length <= SUSPECT_DEPTH) return;
  const identity = source.identityOf(folder);
  addToGroup(visits, identity, folder);
  if ((visits.get(identity)?.length ?? 0) > 2)
    throw new InputError(
      `The module in ${identity} calls itself through a symbolic link, so it never ends. Change its source.`,
    );
}

function installedFolders(reader: Reader, root: string): string[] {
  if (readFile(reader, joinPath(root, MANIFEST_PATH)) === undefined) return [];
  return [...readManifest(reader.files, root).values()].map(({ folder }) => folder);
}

/** Reads the modules that the roots call, wherever in the source they are. */
export function followCalls(reader: Reader, roots: readonly string[], variables: readonly VariableSetting[]): void {
  const seen = new Set(roots);
  const visits = new Map<string, string[]>();
  const isNew = (folder: string): boolean => !seen.has(folder);
  const read = (folders: readonly string[]): void => {
    for (const folder of new Set(folders)) {
      seen.add(folder);
      refuseEndlessCalls(reader, visits, folder);
      readFolder(reader, folder);
    }
  };
  // A module that was read earlier may be called anew, with other values for its sources.
  const called = (): string[] => {
    const calls = localCalls(loaderOf(reader), [...seen], roots, variables);
    return noteLinkedFolders(reader, calls) ? called() : calls.map(({ folder }) => folder);
  };

  read(roots.flatMap((root) => installedFolders(reader, root)).filter(isNew));
  for (let level = called().filter(isNew); level.length; level = called().filter(isNew)) read(level);
}
