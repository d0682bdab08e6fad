import { isAbsolute } from 'pathe';
import { environmentSettings, gap, joinPath, type Span, type VariableSetting } from '../../../parser/index.js';
import { constant, isSensitive, mapping, OPAQUE, stringOf, type Value } from '../../evaluate/index.js';
import { pathInWorkspace } from '../place.js';
import { flagsOf, splitPair, wholeText, wordOf, type Flag, type Word } from './flags.js';
import type { Layer } from './layer.js';
import type { ExtraArguments, GeneratedFile, Section, UnitContext, VariableFile } from './model.js';
import { itemsIn, knownFields, textsIn } from './sections.js';

/** What Terraform finds in the folder that it runs in. */
export interface WorkingFolder {
  readonly moduleFolder: string | undefined;
  readonly generated: readonly GeneratedFile[];
}

interface Reading extends WorkingFolder {
  readonly context: UnitContext;
  readonly variables: VariableSetting[];
  readonly variableFiles: VariableFile[];
}

function leaveOut({ context }: Reading, problem: string, span: Span): void {
  context.diagnostics.push(
    gap('warning', `${problem}, so the variables may have other values than are used here.`, span),
  );
}

/** Undefined where that cannot be told. */
function appliesTo(block: Section, command: string): boolean | undefined {
  const commands = textsIn(block.get('commands'));
  return commands.includes(command) || (commands.includes(undefined) ? undefined : false);
}

const wordsIn = (block: Section, name: string): Word[] => itemsIn(block.get(name)).map(wordOf);

function findFile({ context, moduleFolder, generated }: Reading, written: string): VariableFile | undefined {
  const { disk, files, unit } = context;
  const made = isAbsolute(written) ? undefined : generated.findLast(({ name }) => name === joinPath(written));
  const folders = isAbsolute(written) || moduleFolder === undefined ? [unit] : [unit, moduleFolder];
  const path = folders.map((folder) => pathInWorkspace(disk, folder, written)).find(files.isFile);
  if (made && (made.ifExists !== 'skip' || !path))
    return { path: joinPath(unit, made.name), text: made.text, origin: made.span };
  const text = path && files.text(path);
  return path && text !== undefined ? { path: files.originalOf(path), text } : undefined;
}

function addFile(reading: Reading, word: Word): void {
  const written = wholeText(word);
  if (written === undefined)
    return leaveOut(reading, 'Only Terragrunt can work out which variable file this is', word.span);
  const file = findFile(reading, written);
  if (!file)
    return leaveOut(reading, 'A variable file that is named here is missing, encrypted or out of reach', word.span);
  reading.variableFiles.push(file);
  reading.variables.push({ file: file.path });
}

function isSurelyAbsent({ disk, files, unit }: UnitContext, word: Word): boolean {
  const path = pathInWorkspace(disk, unit, word.start);
  return word.isWhole && !files.isOutside(path) && !files.isFile(path);
}

function addFlag(reading: Reading, { name, value }: Flag): void {
  if (name === 'var-file') return addFile(reading, value);
  // No other flag sets a variable.
  if (name !== undefined && name !== 'var') return;
  const pair = name && splitPair(value);
  if (pair) reading.variables.push({ name: pair.name, value: wholeText(pair.value) });
  else leaveOut(reading, 'Only Terragrunt can work out one of these arguments', value.span);
}

function addEnvironment(reading: Reading, block: Section): void {
  const setting = block.get('env_vars');
  if (!setting) return;
  const fields = knownFields(setting.value);
  if (!fields) return leaveOut(reading, 'Only Terragrunt can work out these `env_vars`', setting.span);
  const entries = [...fields].map(([key, value]) => [key, isSensitive(value) ? undefined : stringOf(value)] as const);
  reading.variables.push(...environmentSettings(entries));
  const addsFlags = entries.some(
    ([key, text]) => /^TF_CLI_ARGS(_plan|_apply)?$/.test(key) && (text ?? '-var').includes('-var'),
  );
  if (addsFlags) leaveOut(reading, 'The flags in `TF_CLI_ARGS` are not read', setting.span);
}

function addBlock(reading: Reading, block: Section): void {
  addEnvironment(reading, block);
  for (const flag of flagsOf(wordsIn(block, 'arguments'))) addFlag(reading, flag);
  for (const word of wordsIn(block, 'required_var_files')) addFile(reading, word);
  for (const word of wordsIn(block, 'optional_var_files'))
    if (!isSurelyAbsent(reading.context, word)) addFile(reading, word);
}

function setsVariables(reading: Reading, block: Section): boolean {
  const trial = { ...reading, context: { ...reading.context, diagnostics: [] }, variables: [], variableFiles: [] };
  addBlock(trial, block);
  return trial.variables.length + trial.context.diagnostics.length > 0;
}

/** A file, or a pair without a name, may set anything. */
function backendConfigOf(blocks: readonly Section[]): Value {
  const flags = blocks
    .filter((block) => appliesTo(block, 'init') !== false)
    .flatMap((block) => flagsOf(wordsIn(block, 'arguments')));
  const fields = new Map<string, Value>();
  for (const flag of flags.filter(({ name }) => name === 'backend-config')) {
    const pair = splitPair(flag.value);
    if (!pair) return OPAQUE;
    fields.set(pair.name, pair.value.isWhole ? constant(pair.value.start) : OPAQUE);
  }
  return mapping(fields, 'object');
}

/** As `terragrunt plan` has them. */
export function extraArgumentsOf(context: UnitContext, layer: Layer, folder: WorkingFolder): ExtraArguments {
  const reading: Reading = { ...folder, context, variables: [], variableFiles: [] };
  const blocks = [...layer.extraArguments.values()];
  for (const block of blocks) {
    if (appliesTo(block, 'plan')) addBlock(reading, block);
    else if (appliesTo(block, 'apply') !== false && setsVariables(reading, block))
      leaveOut(
        reading,
        'These `extra_arguments` may hold for `apply`, and are not known to hold for `plan`',
        block.span,
      );
  }
  return { variables: reading.variables, variableFiles: reading.variableFiles, backendConfig: backendConfigOf(blocks) };
}
