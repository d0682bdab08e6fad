// Turns a rewiring into edits.
import { addToGroup, type Attribute, type Declaration, type Module } from '../../../../parser/index.js';
import { insertAfter, insertBefore, type EditBuilder } from '../../edit-builder.js';
import { removeWithComments, withCommentsOf } from '../../removal.js';
import { blockText, quote } from '../../source-text.js';
import { appendToFile } from '../moved-blocks.js';
import { addInputs } from './block-edits.js';
import { calledFolders, editableFiles, fileFor, fileForObjects, fileNamed, stemOf, type BlockType } from './habits.js';
import { callOf, lineageOfHome, type Home } from './homes.js';
import { sourceBetween } from './module-paths.js';
import { outputText, variableText } from './ports.js';
import { pairText } from './providers.js';
import { writeRequirements } from './requirements.js';
import { gainsOf, openHomes, type Port, type Rewiring } from './rewiring.js';
import { idIn } from './unused.js';
import { editBlocks, hoist, takeEdits, takeOutBlocks, type Arrival } from './write-departures.js';

/** More blocks than this keep the names of their files in a new module. */
const MOST_IN_ONE_FILE = 12;

interface Writing {
  readonly rewiring: Rewiring;
  readonly builder: EditBuilder;
  /** The whole addresses of what is left out, or taken out. */
  readonly unused: ReadonlySet<string>;
}

export function portsOf({ rewiring, unused }: Omit<Writing, 'builder'>, home: Home, kind: 'var' | 'output'): Port[] {
  const { variables, outputs } = gainsOf(rewiring, home);
  const ports = [...(kind === 'var' ? variables : outputs).values()];
  return ports.filter(({ name }) => !unused.has(idIn(home, `${kind}.${name}`)));
}

const inputsOf = (writing: Writing, home: Home): string[] =>
  portsOf(writing, home, 'var').map(({ name, code }) => `${name} = ${code}`);

function newCallText(writing: Writing, home: Home, parent: Home): string {
  const pairs = gainsOf(writing.rewiring, home).passed.map(pairText);
  return blockText(
    `module "${home.name}"`,
    [`source = ${quote(sourceBetween(parent.module.realFolder, home.module.folder))}`],
    pairs.length ? [blockText('providers =', pairs)] : [],
    inputsOf(writing, home),
  );
}

function editCall(writing: Writing, home: Home, { block }: Declaration): void {
  const { builder } = writing;
  const gone = unusedInputs(writing, home);
  for (const attribute of gone) {
    takeEdits(builder, attribute);
    removeWithComments(builder, attribute);
  }
  addInputs(builder, block, inputsOf(writing, home), gone);
}

/** The arguments of calls whose variables go. */
function unusedInputs({ unused }: Writing, home: Home): Attribute[] {
  const attributes = [...(callOf(home)?.block.attributes.values() ?? [])];
  return attributes.filter(({ name }) => unused.has(idIn(home, `var.${name}`)));
}

function localLines(writing: Writing, home: Home): string[] {
  const { rewiring, builder, unused } = writing;
  const gone = new Set(openHomes(rewiring).flatMap((each) => unusedInputs(writing, each)));
  const locals = [...gainsOf(rewiring, home).locals].filter(([, name]) => !unused.has(idIn(home, `local.${name}`)));
  return locals.map(([value, name]) => {
    if (typeof value === 'string') return `${name} = ${value}`;
    const line = `${name} = ${hoist(builder, value, name)}`;
    return gone.has(value) ? withCommentsOf(builder.files, value, line) : line;
  });
}

/** The modules whose habits count for one: itself, the local modules beside it, and its callers. */
function modelsFor({ configuration }: Rewiring, home: Home): Module[] {
  const folders = home.parent && !home.scope ? calledFolders(home.parent.module).slice(0, 3) : [];
  const siblings = folders.flatMap((folder) => configuration.modules.get(folder) ?? []);
  return [home.module, ...siblings, ...lineageOfHome(home).map(({ module }) => module)];
}

function writeInto(writing: Writing, home: Home, locals: readonly string[], objects: readonly Arrival[]): void {
  const { rewiring, builder, unused } = writing;
  const { module } = home;
  const models = modelsFor(rewiring, home);
  const files = new Set(editableFiles(module).map(({ path }) => path));
  const staying = [...module.declarations.values()].filter(
    (each) =>
      files.has(each.span.file) && !each.check && !rewiring.moved.has(each) && !unused.has(idIn(home, each.address)),
  );
  const isObject = ({ kind }: Declaration): boolean => kind === 'resource' || kind === 'data' || kind === 'module';
  const put = (texts: readonly string[], type: BlockType | undefined, file: string): void => {
    const code = texts.join('\n\n');
    const inFile = staying.filter(({ span }) => span.file === file);
    const last = type ? staying.findLast(({ block }) => block.type === type) : inFile.findLast(isObject);
    const next = type === 'output' ? undefined : inFile.find((each) => isObject(each) || each.kind === 'output');
    if (!code) return;
    if (last) insertAfter(builder, last.block, code);
    else if (next) insertBefore(builder, next.block, code);
    else appendToFile(builder, file, code);
  };
  const putAll = (type: BlockType, texts: readonly string[]): void => put(texts, type, fileFor(module, type, models));

  const settings = writeRequirements(builder, home, gainsOf(rewiring, home));
  putAll('terraform', settings ? [settings] : []);
  putAll(
    'variable',
    portsOf(writing, home, 'var').map((port) => variableText(rewiring, port)),
  );
  putAll('locals', locals.length ? [blockText('locals', locals)] : []);
  const byFile = new Map<string, string[]>();
  const keepsFiles =
    !home.scope && objects.length > MOST_IN_ONE_FILE && new Set(objects.map(({ file }) => file)).size > 1;
  for (const { file, text } of objects)
    addToGroup(
      byFile,
      keepsFiles ? fileNamed(module, stemOf(file), models) : fileForObjects(module, file, models),
      text,
    );
  for (const [file, texts] of byFile) put(texts, undefined, file);
  putAll('output', portsOf(writing, home, 'output').map(outputText));
}

export function writeMove(rewiring: Rewiring, unused: ReadonlySet<string>): EditBuilder {
  const builder = editBlocks(rewiring);
  const writing = { rewiring, builder, unused };
  const homes = openHomes(rewiring);
  const locals = new Map(homes.map((home) => [home, localLines(writing, home)]));
  const newCalls = new Map<Home, string>();
  for (const home of homes.filter((each) => each !== rewiring.top)) {
    const call = callOf(home);
    if (call) editCall(writing, home, call);
    else if (home.parent) newCalls.set(home.parent, newCallText(writing, home, home.parent));
  }
  builder.edits.push(...builder.additions.values());
  builder.additions.clear();
  const arrivals = takeOutBlocks(rewiring, builder, unused, newCalls);
  for (const home of homes) {
    const call = newCalls.get(home);
    const objects = home === rewiring.destination ? arrivals : call ? [{ file: 'main', text: call }] : [];
    writeInto(writing, home, locals.get(home) ?? [], objects);
  }
  return builder;
}
