import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual, promisify } from 'node:util';
import which from 'which';
import { blockText, quote, readModuleFiles, type FetchedModules, type ProjectRequest } from '../analysis/index.js';
import {
  createModuleLoader,
  GIVEN_MODULES_FOLDER,
  InputError,
  isLocalSource,
  MANIFEST_PATH,
  readManifest,
  sourceKey,
  sourceOfCall,
  type GivenModule,
  type Installed,
  type ModuleSource,
} from '../parser/index.js';
import { isPinned, namesSeries } from './pinned-source.js';
import { showProgress } from './progress.js';
import { diskSource } from './sources/disk.js';
import { isSystemError } from './system-errors.js';

const CALL_NAME = 'it';
const AT_ONCE = 4;
const LONGEST_DOWNLOAD = 300_000;

const cacheFolder = (): string => join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'unknot', 'modules');

/** Terraform's error, on one line, without its frame and without the call that was written for it. */
function reasonIn(errors: string): string {
  const lines = errors.split('\n').filter((line) => !/^\s*(on main\.tf|\d+:)/.test(line));
  return lines
    .join(' ')
    .replace(/\/\/[^/@\s]+@/g, '//')
    .replace(/Error:|\s+/g, ' ')
    .replace(/ +/g, ' ')
    .trim()
    .slice(0, 300);
}

/** Gives Terraform nothing but the one call, since `get` itself fails on a loop of local values. Returns its errors. */
async function runGet(folder: string, { source, version }: ModuleSource, required: readonly string[]): Promise<string> {
  const binary = which.sync('terraform', { nothrow: true }) ?? which.sync('tofu', { nothrow: true });
  if (!binary) throw new InputError('--get needs `terraform` or `tofu` on the PATH.');
  const lines = [
    `source = ${quote(source)}`,
    ...(version ? [`version = ${quote(version)}`] : []),
    ...required.map((name) => `${name} = null`),
  ];
  writeFileSync(join(folder, 'main.tf'), `${blockText(`module "${CALL_NAME}"`, lines)}\n`);
  const env = { ...process.env, TF_DATA_DIR: undefined, GIT_TERMINAL_PROMPT: '0' };
  return promisify(execFile)(binary, ['get', '-no-color'], { cwd: folder, env, timeout: LONGEST_DOWNLOAD }).then(
    () => '',
    ({ stderr, message }: Error & { stderr?: string }) => stderr || message,
  );
}

const manifestIn = (folder: string): Map<string, Installed> =>
  readManifest(
    new Map(
      existsSync(join(folder, MANIFEST_PATH))
        ? [[MANIFEST_PATH, readFileSync(join(folder, MANIFEST_PATH), 'utf8')]]
        : [],
    ),
    '.',
  );

/** Returns why it failed, if it did. */
async function download(asked: ModuleSource, folder: string): Promise<string | undefined> {
  let errors = await runGet(folder, asked, []);
  // Terraform 1.15 records no download while the call lacks a required argument.
  const required = [...errors.matchAll(/argument\s+"([\w-]+)"\s+is\s+required/g)].map(([, name = '']) => name);
  if (required.length) errors = await runGet(folder, asked, [...new Set(required)]);
  return manifestIn(folder).has(CALL_NAME) ? undefined : reasonIn(errors);
}

/** The module and those that it calls, which the same download has brought. It is pinned if all of them are. */
function readDownload(asked: ModuleSource, name: string, target: string): FetchedModules {
  const manifest = manifestIn(target);
  const source = diskSource(target);
  const home = `${GIVEN_MODULES_FOLDER}/${name}`;
  const inProject = (path: string): string => path.replace(/^\.terraform\/modules/, home);
  const files = new Map<string, string>();
  const modules: GivenModule[] = [];
  let mayMove = false;
  const pending = [{ key: CALL_NAME, asked }];
  for (const { key, asked: wanted } of pending) {
    const folder = manifest.get(key)?.folder;
    const own = folder ? readModuleFiles(source, folder) : new Map<string, string>();
    mayMove ||= !own.size;
    if (!folder) continue;
    if (!isLocalSource(wanted.source)) {
      modules.push({ ...wanted, folder: inProject(folder) });
      mayMove ||= !isPinned(wanted, join(target, dirname(MANIFEST_PATH), key, '.git'));
    }
    for (const [path, text] of own) files.set(inProject(path), text);
    const module = createModuleLoader(own).load(folder);
    for (const call of module?.calls ?? []) {
      const inner = module && sourceOfCall(module, call);
      if (inner) pending.push({ key: `${key}.${call.name}`, asked: inner });
    }
  }
  return { files, modules, pinned: mayMove ? [] : [home] };
}

/** Another run may be faster at any step, and then its copy serves. */
function keep(download: string, target: string): void {
  try {
    rmSync(target, { recursive: true, force: true });
    renameSync(download, target);
  } catch (error) {
    if (!isSystemError(error)) throw error;
  }
}

/** Only what is pinned is kept in the cache. The tag of a series is taken from there only when its download fails. */
async function fetchModule(asked: ModuleSource): Promise<FetchedModules> {
  const name = createHash('sha256').update(sourceKey(asked)).digest('hex').slice(0, 16);
  const target = join(cacheFolder(), name);
  const cached = readDownload(asked, name, target);
  const isCached = cached.pinned.length > 0;
  if (isCached && !cached.modules.some(namesSeries)) return cached;
  mkdirSync(cacheFolder(), { recursive: true });
  const scratch = mkdtempSync(`${target}-`);
  try {
    const failure = await download(asked, scratch);
    if (failure !== undefined)
      return isCached ? cached : { files: new Map(), modules: [{ ...asked, failure }], pinned: [] };
    const fresh = readDownload(asked, name, scratch);
    // Only a whole download gets the final name.
    if (fresh.pinned.length && !isDeepStrictEqual(fresh, readDownload(asked, name, target))) keep(scratch, target);
    return fresh;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Downloads with the user's own Terraform, into a cache that all roots share. Each source is tried once in a run. */
export function moduleFetcher(): NonNullable<ProjectRequest['fetchModules']> {
  const fetched = new Map<string, FetchedModules>();
  return async (missing) => {
    const wanted = missing.filter((asked) => !fetched.has(sourceKey(asked)));
    const queue = wanted.entries();
    const work = async (): Promise<void> => {
      for (const [i, asked] of queue) {
        showProgress(`Getting module ${i + 1} of ${wanted.length}`);
        fetched.set(sourceKey(asked), await fetchModule(asked));
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    showProgress('');
    const all = missing.flatMap((asked) => fetched.get(sourceKey(asked)) ?? []);
    return {
      files: new Map(all.flatMap(({ files }) => [...files])),
      modules: all.flatMap(({ modules }) => modules),
      pinned: all.flatMap(({ pinned }) => pinned),
    };
  };
}
