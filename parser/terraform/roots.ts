import { localSourceFolder, type ModuleLoader } from './module-loader.js';

const depthOf = (folder: string): number => (folder === '.' ? 0 : folder.split('/').length);

/** The top folder if it holds configuration, and each folder that no other calls. Shallowest first. */
export function findRoots({ folders, load }: ModuleLoader): string[] {
  const own = folders.filter((folder) => !/(^|\/)\.terraform\//.test(folder));
  const called = new Set(
    own.flatMap((folder) => {
      const module = load(folder);
      return module ? [...module.declarations.values()].flatMap((call) => localSourceFolder(module, call) ?? []) : [];
    }),
  );
  const roots = own.filter((folder) => folder === '.' || !called.has(folder));
  return (roots.length ? roots : own).sort((a, b) => depthOf(a) - depthOf(b));
}
