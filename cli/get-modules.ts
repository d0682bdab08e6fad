import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import which from 'which';
import { blockText, quote } from '../analysis/index.js';
import {
  createModuleLoader,
  GIVEN_MODULES_FOLDER,
  givenModulesFile,
  InputError,
  isLocalSource,
  MANIFEST_PATH,
  readManifest,
  resolveCalls,
  sourceKey,
  sourceOfCall,
  type GivenModule,
  type Installed,
  type Module,
  type ModuleSource,
  type VariableSetting,
} from '../parser/index.js';
import { showProgress } from './progress.js';
import { readFolder, type Reading } from './read-files.js';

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
async function download(asked: ModuleSource, target: string): Promise<string | undefined> {
  mkdirSync(cacheFolder(), { recursive: true });
  const scratch = mkdtempSync(`${target}-`);
  try {
    let errors = await runGet(scratch, asked, []);
    // Terraform 1.15 records no download while the call lacks a required argument.
    const required = [...errors.matchAll(/argument\s+"([\w-]+)"\s+is\s+required/g)].map(([, name = '']) => name);
    if (required.length) errors = await runGet(scratch, asked, [...new Set(required)]);
    if (!manifestIn(scratch).has(CALL_NAME)) return reasonIn(errors);
    // Only a whole download gets the final name. Another run may have been faster.
    if (!existsSync(target)) renameSync(scratch, target);
    return undefined;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The module and those that it calls, which the same download has brought. */
function mount(reading: Reading, asked: ModuleSource, name: string, target: string): GivenModule[] {
  const folder = `${GIVEN_MODULES_FOLDER}/${name}`;
  reading.mounts.set(folder, join(target, '.terraform', 'modules'));
  const manifest = manifestIn(target);
  const given: GivenModule[] = [];
  const pending = [{ key: CALL_NAME, asked }];
  for (const { key, asked: source } of pending) {
    const installed = manifest.get(key)?.folder.replace(/^\.terraform\/modules/, folder);
    if (!installed) continue;
    if (!isLocalSource(source.source)) given.push({ ...source, folder: installed });
    readFolder(reading, installed);
    const module = createModuleLoader(reading.files).load(installed);
    for (const call of module?.calls ?? []) {
      const inner = module && sourceOfCall(module, call);
      if (inner) pending.push({ key: `${key}.${call.name}`, asked: inner });
    }
  }
  return given;
}

async function fetchModule(reading: Reading, asked: ModuleSource): Promise<GivenModule[]> {
  const name = createHash('sha256').update(sourceKey(asked)).digest('hex').slice(0, 16);
  const target = join(cacheFolder(), name);
  const failure = existsSync(target) ? undefined : await download(asked, target);
  return failure === undefined ? mount(reading, asked, name, target) : [{ ...asked, failure }];
}

function missingSources(
  { files }: Reading,
  folders: readonly string[],
  known: ReadonlyMap<string, Module>,
  variables?: readonly VariableSetting[],
): ModuleSource[] {
  const loader = createModuleLoader(files, known);
  return folders
    .flatMap((folder) => resolveCalls(files, loader, folder, variables))
    .flatMap(({ asked, isLocal, module, staleAt }) => (asked && !isLocal && (!module || staleAt) ? [asked] : []));
}

/** Downloads what the roots call and lack, with the user's own Terraform, into a cache that all roots share. */
export async function getModules(
  reading: Reading,
  folders: readonly string[],
  ofUnits: readonly ModuleSource[],
  known: ReadonlyMap<string, Module>,
  variables?: readonly VariableSetting[],
): Promise<void> {
  const wanted = new Map(
    [...ofUnits, ...missingSources(reading, folders, known, variables)].map((asked) => [sourceKey(asked), asked]),
  );
  const given: GivenModule[] = [];
  const queue = [...wanted.values()].entries();
  const work = async (): Promise<void> => {
    for (const [i, asked] of queue) {
      showProgress(`Getting module ${i + 1} of ${wanted.size}`);
      given.push(...(await fetchModule(reading, asked)));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  showProgress('');
  if (given.length) reading.files.set(...givenModulesFile(reading.files, given));
}
