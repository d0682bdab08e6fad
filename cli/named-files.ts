import { readdirSync, statSync } from 'node:fs';
import { attributesIn, loadGlobs } from '../analysis/index.js';
import {
  addToGroup,
  constantText,
  createModuleLoader,
  inputKind,
  isInputPath,
  joinPath,
  LIMITS,
  resolveCalls,
  stepKey,
  visitExpressions,
  type Call,
  type Expression,
  type Module,
  type VariableSetting,
} from '../parser/index.js';
import { diskPath, readInto, type Reading } from './read-files.js';
import { isSystemError } from './system-errors.js';

const READS_A_FILE = /^(file(base64|exists|md5|sha\d+|base64sha\d+)?|templatefile)$/;
const LARGEST_FILE = 250_000;
const MOST_ENTRIES = 500;

type RootsOf = (module: Module) => readonly string[];

/** For each module's folder, the roots that are it or lead to it. */
function rootsByModule(
  { files }: Reading,
  roots: readonly string[],
  modules: ReadonlyMap<string, Module>,
  variables?: readonly VariableSetting[],
): Map<string, string[]> {
  const loader = createModuleLoader(files, modules);
  const groups = new Map<string, string[]>();
  for (const root of roots) {
    const called = resolveCalls(files, loader, root, variables).flatMap(({ module }) => module?.folder ?? []);
    for (const folder of new Set([root, ...called])) addToGroup(groups, folder, root);
  }
  return groups;
}

/** The workspace's names for a path. Terraform runs in the root, so without `path.module` there is one for each root. */
function pathsNamed(module: Module, expression: Expression | undefined, rootsOf: RootsOf): string[] {
  const [first, ...rest] = expression?.kind === 'template' ? expression.parts : [expression];
  const isFromFolder = first?.kind === 'reference' && first.root === 'path';
  const texts = (isFromFolder ? rest : [first, ...rest]).map((part) => constantText(module, part));
  if (texts.includes(undefined)) return [];
  const starts = isFromFolder && stepKey(first.steps[0]) === 'module' ? [module.folder] : rootsOf(module);
  return starts.map((folder) => joinPath(folder, texts.join('')));
}

function readSmallFile(reading: Reading, path: string): void {
  const size = statSync(diskPath(reading, path), { throwIfNoEntry: false })?.size ?? Infinity;
  const hasRoom = reading.bytes + size < LIMITS.bytes / 2 && reading.files.size < LIMITS.files / 2;
  if (size > LARGEST_FILE || !hasRoom || isInputPath(path)) return;
  readInto(reading, path);
  // Bytes that are no UTF-8 text would hash differently once decoded, and state is never held.
  const text = reading.files.get(path) ?? '';
  if (/[\0\uFFFD]/.test(text) || inputKind(text) !== 'other') reading.files.delete(path);
}

async function readMatches(reading: Reading, folder: string, pattern: string): Promise<void> {
  const onDisk = diskPath(reading, folder);
  if (!statSync(onDisk, { throwIfNoEntry: false })?.isDirectory()) return;
  const names = readdirSync(onDisk, { recursive: pattern.includes('/') || pattern.includes('**'), encoding: 'utf8' });
  if (names.length > MOST_ENTRIES) return;
  const { matchingPaths } = await loadGlobs();
  const paths = matchingPaths(
    names.map((name) => joinPath(folder, name)),
    folder,
    pattern,
  ).map((name) => joinPath(folder, name));
  const matches = paths.filter((path) => statSync(diskPath(reading, path)).isFile());
  const fresh = matches.filter((path) => !reading.files.has(path));
  for (const path of fresh) readSmallFile(reading, path);
  // A part of the matches would give a wrong set.
  if (!matches.every((path) => reading.files.has(path))) for (const path of fresh) reading.files.delete(path);
}

/** Reads the files that `file`, `templatefile`, `fileset` and their like name, so that those calls can be computed. */
export async function readNamedFiles(
  reading: Reading,
  roots: readonly string[],
  modules: ReadonlyMap<string, Module>,
  variables?: readonly VariableSetting[],
): Promise<void> {
  const calls: [Module, Call][] = [];
  for (const module of modules.values()) {
    const blocks = module.files.flatMap(({ text, parsed }) => (/file\w*\(/.test(text) ? parsed.blocks : []));
    for (const { value } of blocks.flatMap(attributesIn))
      visitExpressions(value, (part) => void (part.kind === 'call' && calls.push([module, part])));
  }
  let byModule: Map<string, string[]> | undefined;
  const rootsOf: RootsOf = ({ folder }) =>
    (byModule ??= rootsByModule(reading, roots, modules, variables)).get(folder) ?? [];
  for (const [module, { name, args }] of calls) {
    if (name !== 'fileset' && !READS_A_FILE.test(name)) continue;
    const pattern = constantText(module, args[1]);
    for (const path of pathsNamed(module, args[0], rootsOf)) {
      try {
        if (name !== 'fileset') readSmallFile(reading, path);
        else if (pattern !== undefined) await readMatches(reading, path, pattern);
      } catch (error) {
        // What cannot be read stays known to Terraform alone.
        if (!isSystemError(error)) throw error;
      }
    }
  }
}
