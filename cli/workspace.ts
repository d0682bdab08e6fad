import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { analyse, checkOptions, workspacePath, type Analysis } from '../analysis/index.js';
import {
  checkSize,
  createModuleLoader,
  decodeText,
  findRoots,
  InputError,
  isConfigurationPath,
  joinPath,
  localSourceFolder,
  readManifest,
  type Files,
  type Module,
} from '../parser/index.js';
import { readFolder, readManifestIfPresent, readTree, type Reading } from './read-files.js';

export interface Workspace {
  /** The folder on disk that paths are relative to. */
  readonly base: string;
  readonly files: Files;
  readonly roots: readonly string[];
  readonly isFolder: boolean;
  readonly modules: ReadonlyMap<string, Module>;
}

export interface InputFlags {
  readonly root?: string;
  readonly scenario?: 'first-apply' | 'steady';
  readonly replace?: readonly string[];
}

/** Reads the modules that the roots call, wherever on disk they are. */
function followCalls(
  reading: Reading,
  roots: readonly string[],
  known: ReadonlyMap<string, Module>,
): ReadonlyMap<string, Module> {
  for (const root of roots) readManifestIfPresent(reading, root);
  const seen = new Set(roots);
  const realFolders = new Map<string, number>();
  let modules = known;
  let wanted = roots.flatMap((root) => [...readManifest(reading.files, root).values()]);
  for (let level = [...roots]; level.length; wanted = []) {
    const loader = createModuleLoader(reading.files, modules);
    for (const module of level.flatMap((folder) => loader.load(folder) ?? [])) {
      for (const call of module.declarations.values()) wanted.push(localSourceFolder(module, call) ?? module.folder);
    }
    modules = loader.modules;
    level = [...new Set(wanted)].filter((folder) => !seen.has(folder) && existsSync(join(reading.base, folder)));
    for (const folder of level) {
      const real = realpathSync(join(reading.base, folder));
      const visits = realFolders.set(real, (realFolders.get(real) ?? 0) + 1).get(real) ?? 0;
      if (visits > 20 && folder.split('/').length > 20)
        throw new InputError(
          `The module in ${real} calls itself through a symbolic link, so it never ends. Change its source.`,
        );
      seen.add(folder);
      readFolder(reading, folder);
    }
  }
  return modules;
}

function readSingle(path: string): Workspace {
  if (path !== '-') checkSize(1, statSync(path).size);
  const text = decodeText(readFileSync(path === '-' ? 0 : path));
  const name = workspacePath(path === '-' ? 'stdin' : basename(path), text);
  const reading: Reading = {
    base: path === '-' ? '.' : dirname(path),
    files: new Map([[name, text]]),
    bytes: text.length,
  };
  checkSize(1, text.length);
  const modules =
    path !== '-' && isConfigurationPath(name) ? followCalls(reading, ['.'], new Map()) : new Map<string, Module>();
  return { base: reading.base, files: reading.files, roots: ['.'], isFolder: false, modules };
}

/** `root` reads one root module and what it calls. `tree` reads all under PATH as well. `inside` reads only that. */
export function readWorkspace(path: string, extent: 'root' | 'tree' | 'inside', root?: string): Workspace {
  if (path !== '-' && !existsSync(path)) throw new InputError(`There is no file or folder at ${path}.`);
  if (path === '-' || !statSync(path).isDirectory()) return readSingle(path);
  const reading: Reading = { base: path, files: new Map(), bytes: 0 };
  const top = joinPath(root ?? '.');
  if (extent !== 'inside') readFolder(reading, top);
  const isRoot = [...reading.files.keys()].some(isConfigurationPath);
  if (root !== undefined && !isRoot) throw new InputError(`There is no configuration in ${join(path, root)}.`);
  if (!isRoot || extent !== 'root') readTree(reading);
  const loader = createModuleLoader(reading.files);
  const roots = isRoot && (extent === 'root' || root !== undefined) ? [top] : findRoots(loader);
  const modules = extent === 'inside' ? loader.modules : followCalls(reading, roots, loader.modules);
  return { base: path, files: reading.files, roots, isFolder: true, modules };
}

/** A folder is the root module if it holds configuration itself, or if there is only one below it. */
export async function analyseWorkspace(
  { files, roots, isFolder, modules, base }: Workspace,
  { scenario, replace }: InputFlags,
): Promise<Analysis> {
  if (roots.length > 1 && !roots.includes('.')) {
    throw new InputError(
      `${base} holds ${roots.length} root modules. Name one with --root, or check them all with --all-roots:\n${roots.map((root) => `  ${root}`).join('\n')}`,
    );
  }
  if (replace?.length && scenario === 'first-apply')
    throw new InputError('A first apply has nothing to replace. Leave out --scenario, or use --scenario steady.');
  const analysis = await analyse(files, { root: roots[0], scenario, replace, fragment: !isFolder }, modules);
  if (replace?.length && !analysis.terraform)
    throw new InputError('--replace needs the configuration: a graph or an error has no arguments to follow.');
  checkOptions(analysis);
  return analysis;
}
