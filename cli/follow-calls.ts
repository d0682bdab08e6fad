import { existsSync, realpathSync } from 'node:fs';
import {
  createModuleLoader,
  InputError,
  joinPath,
  localCalls,
  MANIFEST_PATH,
  readManifest,
  type Module,
  type VariableSetting,
} from '../parser/index.js';
import { diskPath, readFolder, readIfPresent, type Reading } from './read-files.js';

/** Reads the modules that the roots call, wherever on disk they are. */
export function followCalls(
  reading: Reading,
  roots: readonly string[],
  known: ReadonlyMap<string, Module>,
  variables?: readonly VariableSetting[],
): ReadonlyMap<string, Module> {
  for (const root of roots) readIfPresent(reading, joinPath(root, MANIFEST_PATH));
  const seen = new Set(roots);
  const visits = new Map<string, number>();
  let modules = known;
  let wanted = roots.flatMap((root) => [...readManifest(reading.files, root).values()].map(({ folder }) => folder));

  for (let level = [...roots]; level.length; wanted = []) {
    const loader = createModuleLoader(reading.files, modules);
    // A module that was read earlier may be called anew, with other values for its sources.
    for (const { folder } of localCalls(reading.files, loader, [...seen], roots, variables)) wanted.push(folder);
    modules = loader.modules;
    level = [...new Set(wanted)].filter((folder) => !seen.has(folder) && existsSync(diskPath(reading, folder)));
    for (const folder of level) {
      const real = realpathSync.native(diskPath(reading, folder));
      visits.set(real, (visits.get(real) ?? 0) + 1);
      if ((visits.get(real) ?? 0) > 20 && folder.split('/').length > 20)
        throw new InputError(
          `The module in ${real} calls itself through a symbolic link, so it never ends. Change its source.`,
        );
      seen.add(folder);
      if (!reading.folders.has(folder)) readFolder(reading, folder);
    }
  }
  return modules;
}
