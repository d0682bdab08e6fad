import {
  parseAddress,
  printAddress,
  printKey,
  providerAddress,
  providerKeyOf,
  readProviderKey,
  TRANSCRIPT_FILE,
  withRole,
  type Address,
  type Declaration,
  type Expression,
  type Files,
  type InstanceKey,
  type Module,
  type Reference,
  type Scope,
} from '../../parser/index.js';
import { anonymousTranscript, type Analysis, type Renaming } from '../diagnosis/index.js';
import { blockText, layOut, repetitionArgument } from '../editing/index.js';
import { repetitionsOf } from '../predict/index.js';

/** Gives each original name a number, the same wherever it occurs. */
type Rename = (prefix: string, name: string) => string;

function createRename(): Rename {
  const numbers = new Map<string, number>();
  return (prefix, name) => `${prefix}${numbers.get(name) ?? numbers.set(name, numbers.size + 1).size}`;
}

function renameKey(rename: Rename, key: InstanceKey | undefined): string | undefined {
  return key === undefined ? undefined : rename('k', printKey(key));
}

function renameAddress(rename: Rename, id: string): string {
  const { module, kind, type, name, key, role, suffix } = parseAddress(id);
  const renamed: Address = {
    module: module.map((step) => ({ name: rename('n', step.name), key: renameKey(rename, step.key) })),
    kind,
    type: type && rename(kind === 'provider' ? 'p' : 't', type),
    name: name && rename('n', name),
    key: renameKey(rename, key),
    role,
    suffix: '',
  };
  if (role === 'other') return printAddress({ ...renamed, suffix: rename('s', suffix) });
  return printAddress(withRole(renamed, role));
}

/** Whether it has no instances, in any call of its module. A loop through a `check` block needs some. */
function isSwitchedOff({ subject }: Analysis, module: Module, declaration: Declaration): boolean {
  if (!subject.evaluated || !repetitionArgument(declaration.block)) return false;
  const { configuration, firstApply } = subject.evaluated;
  const calls = [...configuration.scopes.values()].filter((scope) => scope.module === module);
  const repetitions = calls.flatMap((scope) => repetitionsOf(firstApply, { scope, declaration }));
  return repetitions.every(({ instances }) => !instances.length);
}

/** A module written anew from its references alone, so that nothing of the original text can be left in it. */
function skeletonOf(
  analysis: Analysis,
  scope: Scope,
  module: Module,
  rename: Rename,
  folderOf: (module: Module) => string,
): string {
  const provider = (owner: Module | undefined, name: string, alias: string | undefined): string =>
    rename('p', providerAddress(owner, name)) + (alias ? `.${rename('n', alias)}` : '');
  const list = (references: readonly Reference[]): string =>
    `[${[...new Set(references.map(({ target, output }) => renameAddress(rename, target) + (output ? `.${rename('n', output)}` : '')))].join(', ')}]`;
  const line = (name: string, references: readonly Reference[]): string[] =>
    references.length ? [`${name} = ${list(references)}`] : [];
  const providerIn = (owner: Module | undefined, expression: Expression): string => {
    const key = readProviderKey(expression);
    return provider(owner, key?.name ?? '', key?.alias);
  };

  const write = (declaration: Declaration): string => {
    const { kind, type, block, address } = declaration;
    const name = rename('n', declaration.name);
    const node = analysis.graph.byId.get(scope.prefix + address);
    const namesItself = !type || node?.needs.some(({ to }) => to === node);
    const references = declaration.references.filter(({ target }) => namesItself || target !== address);
    const withRole = (...roles: string[]): Reference[] => references.filter(({ role }) => roles.includes(role));
    const [values, waits] = [
      references.filter(({ role }) => role !== 'depends_on'),
      line('depends_on', withRole('depends_on')),
    ];
    if (kind === 'local') return blockText('locals', [`${name} = ${list(values)}`]);
    if (kind === 'output') return blockText(`output "${name}"`, [`value = ${list(values)}`, ...waits]);
    if (kind === 'variable')
      return blockText(
        `variable "${name}"`,
        block.blocks.length ? [blockText('validation', [`condition = ${list(values)}`])] : [],
      );
    if (kind === 'check')
      return blockText(
        `check "${name}"`,
        [...module.declarations.values()].filter(({ check }) => check === declaration.name).map(write),
        [blockText('assert', [`condition = ${list(values)}`])],
      );
    if (kind === 'provider') {
      const alias = parseAddress(address).name;
      const isEmpty = !block.blocks.length && block.attributes.size === Number(!!alias);
      return blockText(`provider "${provider(module, declaration.name, undefined)}"`, [
        ...(alias ? [`alias = "${rename('n', alias)}"`] : []),
        ...(isEmpty ? [] : [`uses = ${list(values)}`]),
      ]);
    }
    if (kind !== 'module') {
      const key = providerKeyOf(type, block);
      return blockText(`${kind} "${rename('t', type)}" "${name}"`, [
        `provider = ${provider(module, key.name, key.alias)}`,
        ...(isSwitchedOff(analysis, module, declaration) ? ['count = 0'] : []),
        ...line('uses', values),
        ...waits,
      ]);
    }
    const child = scope.children.get(declaration.name)?.module;
    const [isOff, counted] = [isSwitchedOff(analysis, module, declaration), withRole('repetition')];
    const passed = block.attributes.get('providers')?.value;
    const inputs = [...new Set(withRole('argument').map(({ holder }) => holder))].flatMap((holder) =>
      line(
        rename('n', holder.name),
        references.filter((reference) => reference.holder === holder),
      ),
    );
    return blockText(`module "${name}"`, [
      `source = "${child ? `${scope.caller ? '..' : '.'}/${folderOf(child)}` : 'not/shared/here'}"`,
      ...(isOff || counted.length ? [`count = ${isOff ? '0 * ' : ''}length(${list(counted)})`] : []),
      ...(passed?.kind === 'object'
        ? [
            `providers = { ${passed.items.map(({ key, value }) => `${providerIn(child, key)} = ${providerIn(module, value)}`).join(', ')} }`,
          ]
        : []),
      ...inputs,
      ...waits,
    ]);
  };
  const imports = module.imports.map(({ to, references }) =>
    blockText('import', [`to = ${renameAddress(rename, to)}`, `id = ${list(references)}`]),
  );
  const moves = module.moves.map(({ from, to }) =>
    blockText('moved', [`from = ${renameAddress(rename, from.address)}`, `to = ${renameAddress(rename, to.address)}`]),
  );
  const declarations = [...module.declarations.values()].filter(({ check }) => !check).map(write);
  return `${layOut([...declarations, ...imports, ...moves].join('\n\n'))}\n`;
}

function graphOnly(analysis: Analysis, rename: Rename): Files {
  const vertex = (id: string): string => renameAddress(rename, id);
  const files = new Map<string, string>();
  const { subject } = analysis;
  const scopes = subject.evaluated?.configuration.scopes.values() ?? [];
  const folderOf = ({ folder }: Module): string => rename('m', `folder ${folder}`);
  for (const scope of scopes) {
    const path = scope.module && (scope.caller ? `${folderOf(scope.module)}/main.tf` : 'main.tf');
    if (scope.module && path && !files.has(path))
      files.set(path, skeletonOf(analysis, scope, scope.module, rename, folderOf));
  }
  if (!subject.evaluated && analysis.graph.nodes.length) {
    const lines = [
      ...analysis.graph.nodes.map(({ id }) => JSON.stringify(vertex(id))),
      ...analysis.graph.edges.map(
        ({ from, to }) => `${JSON.stringify(vertex(from.id))} -> ${JSON.stringify(vertex(to.id))}`,
      ),
    ];
    const hidesCycles = analysis.diagnostics.some(({ hidesEdges }) => hidesEdges);
    files.set(
      'graph.dot',
      `digraph ${hidesCycles ? 'G {\n  rankdir = "RL"' : '{'}\n${lines.map((text) => `  ${text}\n`).join('')}}\n`,
    );
  }
  const errors = analysis.cycles
    .filter(({ loop }) => !loop.length)
    .map(({ members }) => `Error: Cycle: ${members.map(vertex).join(', ')}\n`);
  if (errors.length) files.set('cycle-error.txt', errors.join('\n'));
  return files;
}

/** Files with the same cycles and times, and none of the original names, literals or comments. */
export function structureOnly(analysis: Analysis): Files {
  const rename = createRename();
  const renaming: Renaming = {
    address: (id) => renameAddress(rename, id),
    name: (name) => rename('n', name),
    key: (key) => renameKey(rename, key),
  };
  const files = analysis.subject.anonymous?.(renaming) ?? graphOnly(analysis, rename);
  const transcript = anonymousTranscript(analysis, renaming);
  return transcript === undefined ? files : new Map(files).set(TRANSCRIPT_FILE, transcript);
}
