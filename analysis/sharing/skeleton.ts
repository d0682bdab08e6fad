// A module written anew from its references alone, so that nothing of the original text can be left in it.
import {
  distinct,
  parseAddress,
  providerAddress,
  providerKeyOf,
  readProviderKey,
  type Declaration,
  type Expression,
  type Module,
  type Reference,
  type Scope,
} from '../../parser/index.js';
import type { Analysis } from '../diagnosis/index.js';
import { blockText, layOut, repetitionArgument } from '../editing/index.js';
import { repetitionsOf } from '../predict/index.js';
import { renameAddress, type Rename } from './numbered-names.js';

interface Source {
  readonly analysis: Analysis;
  readonly scope: Scope;
  readonly module: Module;
  readonly rename: Rename;
}

export const renameFolder = (rename: Rename, { folder }: Module): string => rename('m', `folder ${folder}`);

/** Whether it has no instances, in any call of its module. A loop through a `check` block needs some. */
function isSwitchedOff({ analysis: { subject }, module }: Source, declaration: Declaration): boolean {
  if (!subject.evaluated || !repetitionArgument(declaration.block)) return false;
  const { configuration, firstApply } = subject.evaluated;
  const calls = [...configuration.scopes.values()].filter((scope) => scope.module === module);
  const repetitions = calls.flatMap((scope) => repetitionsOf(firstApply, { scope, declaration }));
  return repetitions.every(({ instances }) => !instances.length);
}

function renameProvider(rename: Rename, owner: Module | undefined, name: string, alias?: string): string {
  return rename('p', providerAddress(owner, name)) + (alias ? `.${rename('n', alias)}` : '');
}

function listOf(rename: Rename, references: readonly Reference[]): string {
  const renamed = references.map(
    ({ target, output }) => renameAddress(rename, target) + (output ? `.${rename('n', output)}` : ''),
  );
  return `[${distinct(renamed).join(', ')}]`;
}

function argumentLines(rename: Rename, name: string, references: readonly Reference[]): string[] {
  return references.length ? [`${name} = ${listOf(rename, references)}`] : [];
}

function providerBlock({ module, rename }: Source, declaration: Declaration, values: readonly Reference[]): string {
  const { address, block, name } = declaration;
  const alias = parseAddress(address).name;
  const isEmpty = !block.blocks.length && block.attributes.size === Number(!!alias);
  return blockText(`provider "${renameProvider(rename, module, name)}"`, [
    ...(alias ? [`alias = "${rename('n', alias)}"`] : []),
    ...(isEmpty ? [] : [`uses = ${listOf(rename, values)}`]),
  ]);
}

function passedProviders({ module, rename }: Source, child: Module | undefined, { block }: Declaration): string[] {
  const passed = block.attributes.get('providers')?.value;
  if (passed?.kind !== 'object') return [];
  const renameIn = (owner: Module | undefined, expression: Expression): string => {
    const key = readProviderKey(expression);
    return renameProvider(rename, owner, key?.name ?? '', key?.alias);
  };
  const pairs = passed.items.map(({ key, value }) => `${renameIn(child, key)} = ${renameIn(module, value)}`);
  return [`providers = { ${pairs.join(', ')} }`];
}

function callArguments(source: Source, call: Declaration, references: readonly Reference[]): string[] {
  const { scope, rename } = source;
  const child = scope.children.get(call.name)?.module;
  const holders = distinct(references.filter(({ role }) => role === 'argument').map(({ holder }) => holder));
  const inputs = holders.flatMap((holder) => {
    const read = references.filter((reference) => reference.holder === holder);
    return argumentLines(rename, rename('n', holder.name), read);
  });
  const folder = child ? `${scope.caller ? '..' : '.'}/${renameFolder(rename, child)}` : 'not/shared/here';
  const isOff = isSwitchedOff(source, call);
  const counted = references.filter(({ role }) => role === 'repetition');
  const count = isOff || counted.length ? [`count = ${isOff ? '0 * ' : ''}length(${listOf(rename, counted)})`] : [];
  return [`source = "${folder}"`, ...count, ...passedProviders(source, child, call), ...inputs];
}

/** A resource keeps a reference to itself only where that makes an edge. */
function referencesOf({ analysis, scope }: Source, { type, address, references }: Declaration): Reference[] {
  const node = analysis.graph.byId.get(scope.prefix + address);
  const namesItself = !type || node?.needs.some(({ to }) => to === node);
  return references.filter(({ target }) => namesItself || target !== address);
}

function blockOf(source: Source, declaration: Declaration): string {
  const { module, rename } = source;
  const { kind, type, block } = declaration;
  const name = rename('n', declaration.name);
  const references = referencesOf(source, declaration);
  const values = references.filter(({ role }) => role !== 'depends_on');
  const awaited = references.filter(({ role }) => role === 'depends_on');
  const waits = argumentLines(rename, 'depends_on', awaited);
  const condition = (header: string): string => blockText(header, [`condition = ${listOf(rename, values)}`]);
  switch (kind) {
    case 'local':
      return blockText('locals', [`${name} = ${listOf(rename, values)}`]);
    case 'output':
      return blockText(`output "${name}"`, [`value = ${listOf(rename, values)}`, ...waits]);
    case 'variable':
      return blockText(`variable "${name}"`, block.blocks.length ? [condition('validation')] : []);
    case 'check': {
      const lookups = [...module.declarations.values()].filter(({ check }) => check === declaration.name);
      const blocks = lookups.map((lookup) => blockOf(source, lookup));
      return blockText(`check "${name}"`, blocks, [condition('assert')]);
    }
    case 'provider':
      return providerBlock(source, declaration, values);
    case 'module':
      return blockText(`module "${name}"`, [...callArguments(source, declaration, references), ...waits]);
    default: {
      const key = providerKeyOf(type, block);
      return blockText(`${kind} "${rename('t', type)}" "${name}"`, [
        `provider = ${renameProvider(rename, module, key.name, key.alias)}`,
        ...(isSwitchedOff(source, declaration) ? ['count = 0'] : []),
        ...argumentLines(rename, 'uses', values),
        ...waits,
      ]);
    }
  }
}

export function skeletonOf(source: Source): string {
  const { module, rename } = source;
  const imports = module.imports.map(({ to, references }) =>
    blockText('import', [`to = ${renameAddress(rename, to)}`, `id = ${listOf(rename, references)}`]),
  );
  const moves = module.moves.map(({ from, to }) =>
    blockText('moved', [`from = ${renameAddress(rename, from.address)}`, `to = ${renameAddress(rename, to.address)}`]),
  );
  const declarations = [...module.declarations.values()].filter(({ check }) => !check);
  const blocks = declarations.map((declaration) => blockOf(source, declaration));
  return `${layOut([...blocks, ...imports, ...moves].join('\n\n'))}\n`;
}
