// Keeps the `moved`, `import` and `removed` blocks that are there already true, also for a state that has not applied them.
import { isJsonPath, isWithinModule, type Block, type Configuration } from '../../../parser/index.js';
import { replace, type EditBuilder } from '../edit-builder.js';
import { removeWithComments } from '../removal.js';
import { codeOfEnd, namesAllOf, namesPartOf, respelt, type RecordEnd } from './record-ends.js';
import { refuse } from './relocation.js';

/** Whole addresses. */
export interface AddressMove {
  readonly from: string;
  readonly to: string;
}

interface EarlierMove {
  readonly from: RecordEnd;
  readonly to: RecordEnd;
}

const APPLY_FIRST = 'Apply that block everywhere and delete it';

function checkEditable({ scope, block, span }: RecordEnd): void {
  if (scope.downloaded || isJsonPath(block.file))
    refuse(`this \`${block.type}\` block would have to change, and it is downloaded or in JSON`, span);
}

function codeAfter(end: RecordEnd, { from, to }: AddressMove): string {
  if (!to.startsWith(end.scope.prefix))
    refuse(`this \`${end.block.type}\` block could not name \`${to}\` from its module. ${APPLY_FIRST}`, end.span);
  return respelt(end, from, to);
}

function rewrite(builder: EditBuilder, end: RecordEnd, code: string): void {
  if (code === codeOfEnd(end)) return;
  checkEditable(end);
  replace(builder, end.span, code);
}

function movesAmong(ends: readonly RecordEnd[]): EarlierMove[] {
  return ends.flatMap((from, i) => {
    const to = ends[i + 1];
    return from.block.type === 'moved' && from.side === 'from' && to?.block === from.block ? { from, to } : [];
  });
}

/** An address, and each that earlier moves have taken its objects to. */
function wayFrom(moves: readonly EarlierMove[], start: string): string[] {
  const passed = new Set([start]);
  const unused = new Set(moves);
  for (const address of passed) {
    for (const move of unused) {
      if (!isWithinModule(address, move.from.address)) continue;
      unused.delete(move);
      passed.add(move.to.address + address.slice(move.from.address.length));
    }
  }
  return [...passed];
}

/** A chain of moves must not close, so it loses its first link. What led to that link now leads to the second. */
function openChain(
  builder: EditBuilder,
  moves: readonly EarlierMove[],
  way: readonly string[],
  change: AddressMove,
): void {
  const first = moves.find(({ from, to }) => namesAllOf(from, change.to) && namesAllOf(to, to.address));
  const codeOf = (end: RecordEnd): string => {
    if (first && end.side === 'to' && namesAllOf(end, change.to))
      return codeAfter(end, { from: change.to, to: first.to.address });
    const isInside = (address: string): boolean =>
      namesPartOf(end, address) && !isWithinModule(end.scope.path, address) && !(first && namesAllOf(end, address));
    const around = way.slice(1).find(isInside);
    return around === undefined ? codeOfEnd(end) : codeAfter(end, { from: around, to: change.to });
  };
  for (const move of moves) {
    const [from, to] = [codeOf(move.from), codeOf(move.to)];
    if (move === first || from === to) {
      checkEditable(move.from);
      removeWithComments(builder, move.from.block);
    } else {
      rewrite(builder, move.from, from);
      rewrite(builder, move.to, to);
    }
  }
}

function checkFree({ scopes }: Configuration, ends: readonly RecordEnd[], { to }: AddressMove): void {
  const namesNewModule = ({ address }: RecordEnd): boolean => isWithinModule(to, address) && !scopes.has(address);
  const end = ends.find((each) => namesPartOf(each, to) || namesNewModule(each));
  if (end)
    refuse(
      `this \`${end.block.type}\` block names \`${end.address}\`, so a state may hold another object there. ${APPLY_FIRST}, or choose another name`,
      end.span,
    );
}

/** A module's own `moved` blocks run under its new name, so those that reach into it from outside must too. */
function followCall(builder: EditBuilder, ends: readonly RecordEnd[], { from, to }: AddressMove): void {
  for (const end of ends) {
    const { block, scope, address } = end;
    const reachesIn = address.startsWith(`${from}.`) && !isWithinModule(scope.path, from);
    const canFollow = to.startsWith(scope.prefix) && !isJsonPath(block.file);
    if (block.type === 'moved' && reachesIn && canFollow) rewrite(builder, end, respelt(end, from, to));
  }
}

/** Terraform refuses `provider` in the import of a module's resource, which gets its provider from the call. */
function dropProvider(builder: EditBuilder, { type, attributes }: Block, { to }: AddressMove): void {
  const provider = attributes.get('provider');
  if (type === 'import' && provider && to.startsWith('module.')) removeWithComments(builder, provider);
}

/** An earlier move to the block stays as it is, as the first link of a chain. A second move to one address would be ambiguous. */
export function keepRecordsTrue(
  builder: EditBuilder,
  configuration: Configuration,
  ends: readonly RecordEnd[],
  change: AddressMove,
): void {
  const moves = movesAmong(ends);
  const way = wayFrom(moves, change.to);
  if (way.includes(change.from)) openChain(builder, moves, way, change);
  else {
    checkFree(configuration, ends, change);
    followCall(builder, ends, change);
  }
  for (const end of ends) {
    const goesAlong = isWithinModule(end.scope.path, change.from);
    if (end.block.type === 'moved' || goesAlong || !namesPartOf(end, change.from)) continue;
    rewrite(builder, end, codeAfter(end, change));
    dropProvider(builder, end.block, change);
  }
}
