import type { Command, Redirect } from 'unbash';
import {
  derivedOf,
  fileName,
  joinPath,
  modulesOf,
  type Block,
  type Configuration,
  type Module,
} from '../../parser/index.js';
import { buildFolder, buildKind, namedOutputs, PACKAGES_FOLDER, SHELL, WRAPPER } from '../knowledge/index.js';

export interface CommandEffects {
  /** From the root module. */
  readonly written: string[];
  /** It runs a script or a build whose outputs cannot be told. */
  writesAnywhere: boolean;
  /** It runs a build in a folder of its own, whose settings may send the result out of that. */
  mayWriteOutside: boolean;
}

type ShellParser = typeof import('unbash').parse;

export type CommandReader = (command: string, workingDirectory: string) => CommandEffects;

function hasCommand({ declarations }: Module): boolean {
  const isCommand = ({ type, labels }: Block): boolean => type === 'provisioner' && labels[0] === 'local-exec';
  return [...declarations.values()].some(({ block }) => block.blocks.some(isCommand));
}

/** Undefined for a configuration that has no command to read. */
export async function loadCommandReader({ scopes }: Configuration): Promise<CommandReader | undefined> {
  const isNeeded = modulesOf(scopes).some((module) => derivedOf(module, hasCommand));
  if (!isNeeded) return undefined;
  const { parse } = await import('unbash');
  return (command, workingDirectory) => effectsOfCommand(parse, command, workingDirectory);
}

/** A variable of the shell's or of Terraform's, whose value the source does not give, stays as it is written. */
export const hasUnknownPart = (path: string): boolean => path.includes('$');
export const startsElsewhere = (path: string): boolean => /^[/$~]/.test(path);

interface Walk {
  readonly parse: ShellParser;
  folder: string;
  readonly effects: CommandEffects;
}

const resolve = ({ folder }: Walk, path: string): string => joinPath(startsElsewhere(path) ? '' : folder, path);

function wordsOf({ name, args }: Command): string[] {
  const values = [name, ...args].flatMap((word) => (word?.type === 'Word' ? word.value : []));
  const words = values.flatMap((word) => (word.startsWith('--') ? word.split('=') : word));
  const first = words.findIndex((word) => !WRAPPER.test(word) && !/^\w+=/.test(word));
  const [program = '', ...rest] = words.slice(first);
  return [fileName(program), ...rest];
}

function runCommand(walk: Walk, words: readonly string[]): void {
  const [program = '', first = '.', second] = words;
  if (program === 'cd' || program === 'pushd') walk.folder = resolve(walk, first);
  if (SHELL.test(program) && first === '-c') return visit({ ...walk }, walk.parse(second ?? ''));
  const kind = buildKind(words);
  const inFolder = { ...walk, folder: resolve(walk, (kind && kind !== 'script' && buildFolder(words)) || '.') };
  const outputs = namedOutputs(words).map((path) => resolve(inFolder, path));
  // A build with no named output works in its folder. In the root that says too little.
  if (kind && kind !== 'script' && !outputs.length && inFolder.folder !== '.') {
    outputs.push(resolve(inFolder, kind === 'packages' ? PACKAGES_FOLDER : '.'));
    if (kind === 'build') walk.effects.mayWriteOutside = true;
  }
  walk.effects.written.push(...outputs);
  if (kind && (!outputs.length || outputs.some(hasUnknownPart))) walk.effects.writesAnywhere = true;
}

function redirect(walk: Walk, { operator, target }: Redirect): void {
  const isToFile = operator.includes('>') && operator !== '>&' && !target?.value.startsWith('/dev/');
  if (target && isToFile) walk.effects.written.push(resolve(walk, target.value));
}

/** Goes through the commands in the order written, whichever branch they are on. */
function visit(walk: Walk, node: unknown): void {
  if (typeof node !== 'object' || !node) return;
  const type = 'type' in node ? node.type : undefined;
  if (type === 'Word') return;
  if (type === 'Redirect') return redirect(walk, node as Redirect);
  if (type === 'Command') {
    for (const each of (node as Command).redirects) visit(walk, each);
    return runCommand(walk, wordsOf(node as Command));
  }
  const inner = type === 'Subshell' ? { ...walk } : walk;
  for (const child of Object.values(node)) visit(inner, child);
}

/** What a shell command writes. It is a reading: nothing is run. */
function effectsOfCommand(parse: ShellParser, command: string, workingDirectory: string): CommandEffects {
  const effects: CommandEffects = { written: [], writesAnywhere: false, mayWriteOutside: false };
  visit({ parse, folder: workingDirectory, effects }, parse(command.replaceAll('\r\n', '\n')));
  return effects;
}
