// The `moved` blocks that take a state's objects to their new addresses.
import {
  addToGroup,
  fileName,
  isJsonPath,
  isOverridePath,
  isWithinModule,
  joinPath,
  parseAddress,
  type Block,
  type Configuration,
  type Declared,
  type Module,
  type Scope,
} from '../../../parser/index.js';
import { insertAfter, type EditBuilder } from '../edit-builder.js';
import { isGenerated } from '../generated.js';
import { editText, groupByFile } from '../text-edits.js';
import { keepRecordsTrue, type AddressMove } from './earlier-records.js';
import { recordEnds } from './record-ends.js';

/** A block with the path of its new module, which may not exist yet, and its address in there. */
export interface BlockMove extends Declared {
  readonly to: { readonly path: string; readonly address: string };
}

const OWN_FILE = /^move[ds]?\.(tf|tofu)$/;

export const movedBlock = (from: string, to: string): string => `moved {\n  from = ${from}\n  to   = ${to}\n}`;

const takesMoves = ({ files }: EditBuilder, path: string): boolean =>
  !isJsonPath(path) && !isOverridePath(path) && !isGenerated(files.get(path) ?? '');

/** The file that a module keeps for its `moved` blocks, if it has one. */
export function fileForMoves(builder: EditBuilder, module: Module): string | undefined {
  const files = module.files.filter(({ path }) => takesMoves(builder, path));
  const holdsOnlyRecords = (blocks: readonly Block[]): boolean =>
    blocks.some(({ type }) => type === 'moved') && blocks.every(({ type }) => /^(moved|removed|import)$/.test(type));
  const named = files.find(({ path }) => OWN_FILE.test(fileName(path)));
  return (named ?? files.findLast(({ parsed }) => holdsOnlyRecords(parsed.blocks)))?.path;
}

export function appendToFile(builder: EditBuilder, file: string, code: string): void {
  const text = builder.files.get(file) ?? '';
  const edited = editText(text, groupByFile(builder.edits).get(file) ?? []);
  const lineEnds = /(\r?\n){0,2}$/.exec(edited.slice(-4))?.[0].replaceAll('\r', '').length ?? 0;
  const gap = edited.trim() ? '\n'.repeat(2 - lineEnds) : '';
  builder.edits.push({ file, start: text.length, end: text.length, text: `${gap}${code}\n` });
}

const isTakenAway = ({ edits }: EditBuilder, { file, start, end }: Block): boolean =>
  edits.some((edit) => edit.file === file && edit.start <= start && edit.end >= end);

/**
 * Writes `moved` blocks into the module's file for them. Without one, they follow the first of `near` that stays. If
 * none does, or with `endsFile`, they end its file. It must come after the edits that take blocks away.
 */
export function addMovedBlocks(
  builder: EditBuilder,
  module: Module,
  changes: readonly AddressMove[],
  near: readonly Block[],
  endsFile = false,
): void {
  const code = changes.map(({ from, to }) => movedBlock(from, to)).join('\n\n');
  const own = fileForMoves(builder, module);
  const neighbours = near.filter(({ file }) => takesMoves(builder, file));
  const staying = neighbours.find((block) => !isTakenAway(builder, block));
  if (staying && !own && !endsFile) insertAfter(builder, staying, code);
  else appendToFile(builder, own ?? neighbours[0]?.file ?? joinPath(module.folder, 'moved.tf'), code);
}

/** The nearest module that holds both ends. */
function holderOf({ scope, to }: BlockMove): Scope {
  let holder = scope;
  while (holder.caller && !isWithinModule(to.path, holder.path)) holder = holder.caller.scope;
  return holder;
}

/** As the holder writes it. */
function changeIn({ prefix }: Scope, { scope, declaration, to }: BlockMove): AddressMove {
  const whole = to.path ? `${to.path}.${to.address}` : to.address;
  return { from: (scope.prefix + declaration.address).slice(prefix.length), to: whole.slice(prefix.length) };
}

/** The block of a module that is, or leads to, what an address names. */
function blockOnWayTo({ declarations }: Module, address: string): Block[] {
  const declaration = declarations.get(address) ?? declarations.get(address.split('.', 2).join('.'));
  return declaration ? [declaration.block] : [];
}

/**
 * Writes the `moved` blocks of moves inside one state, and keeps the earlier `moved`, `import` and `removed` blocks true.
 * It must come after the edits that take blocks away. Gives what is readdressed, in every call of the edited modules.
 */
export function recordMoves(
  builder: EditBuilder,
  configuration: Configuration,
  moves: readonly BlockMove[],
): AddressMove[] {
  const byModule = new Map<Module, AddressMove[]>();
  for (const move of moves) {
    const holder = holderOf(move);
    const change = changeIn(holder, move);
    const isNew = holder.module && !byModule.get(holder.module)?.some(({ from }) => from === change.from);
    if (isNew) addToGroup(byModule, holder.module, change);
  }
  const everywhere = [...configuration.scopes.values()].flatMap(({ module, prefix }) =>
    ((module && byModule.get(module)) ?? []).map(({ from, to }) => ({ from: prefix + from, to: prefix + to })),
  );
  const ends = recordEnds(configuration);
  for (const change of everywhere) keepRecordsTrue(builder, configuration, ends, change);

  for (const [module, changes] of byModule) {
    // A data source is read anew, so a state has nothing of it to keep.
    const kept = changes.filter(({ from }) => parseAddress(from).kind !== 'data');
    const blocksAt = (side: 'from' | 'to'): Block[] => kept.flatMap((change) => blockOnWayTo(module, change[side]));
    // The call of a new module is among the edits, and its blocks should follow it.
    const entersNewCall = !blocksAt('to').length && kept.some(({ to }) => to.split('.').length > 2);
    if (kept.length) addMovedBlocks(builder, module, kept, [...blocksAt('to'), ...blocksAt('from')], entersNewCall);
  }
  return everywhere;
}
