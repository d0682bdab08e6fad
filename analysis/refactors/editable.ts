// Where the code behind a node is written, and whether it may be edited.
import {
  idInside,
  isJsonPath,
  referencesOf,
  type Configuration,
  type Declaration,
  type Declared,
  type Edge,
  type GraphNode,
  type Module,
  type Reference,
  type Scope,
} from '../../parser/index.js';
import { unfit } from './unfit.js';

/** The same node in every call of its module. */
export function twinsOf(configuration: Configuration, node: GraphNode, { scope, module }: Editable): GraphNode[] {
  const inside = idInside(scope.path, node.id);
  return scopesOf(configuration, module).flatMap(({ prefix }) => configuration.graph.byId.get(prefix + inside) ?? []);
}

export function isEditable({ scope, declaration }: Declared): boolean {
  return !scope.downloaded && !declaration.overridden && !isJsonPath(declaration.span.file);
}

export interface Editable extends Declared {
  readonly module: Module;
}

export function editable(declared: Declared | undefined): Editable {
  const module = declared?.scope.module;
  if (!declared || !module || declared.scope.downloaded) return unfit('the code is in a downloaded module');
  if (isEditable(declared)) return { ...declared, module };
  const { address, overridden } = declared.declaration;
  return unfit(`\`${address}\` is ${overridden ? 'changed by an override file' : 'written in JSON'}`);
}

/** The declaration that an edge's references are written in. A module's variable gets its value in the call. */
export function writerOf({ declared }: Configuration, edge: Edge): Declared | undefined {
  const own = declared[edge.from.index];
  const caller = own?.scope.caller;
  return edge.from.kind === 'variable' && caller && referencesOf(edge)[0]?.role === 'argument'
    ? { scope: caller.scope, declaration: caller.call }
    : own;
}

/** Every place in the call tree where a module is used. An edit to it reaches them all. */
export function scopesOf({ scopes }: Configuration, module: Module): Scope[] {
  return [...scopes.values()].filter((scope) => scope.module === module);
}

/** Each reference in the module to an address, with the declaration that holds it. */
export function referencesTo(module: Module, address: string): { declaration: Declaration; reference: Reference }[] {
  return [...module.declarations.values()].flatMap((declaration) =>
    declaration.references.filter(({ target }) => target === address).map((reference) => ({ declaration, reference })),
  );
}
