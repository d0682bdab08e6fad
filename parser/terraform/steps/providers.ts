import { parseAddress } from '../../address/index.js';
import { addNode, addOwnEdge, connect, type GraphNode } from '../../graph/index.js';
import type { Span } from '../../source/index.js';
import type { Declaration, Scope } from '../model.js';
import { providerAddress, providerKeyOf, readProviderKey, type ProviderKey } from '../provider-names.js';
import { addDeclared, type Build } from './build.js';
import { connectReference } from './references.js';

/** Across modules a configuration is matched by source address and alias, whatever its local name. */
interface Wanted {
  readonly address: string;
  readonly alias: string | undefined;
}

const wantedIn = ({ module }: Scope, { name, alias }: ProviderKey): Wanted => ({
  address: providerAddress(module, name),
  alias,
});
const matches = (a: Wanted, b: Wanted): boolean => a.address === b.address && a.alias === b.alias;
const idOf = (scope: Scope, { address, alias }: Wanted): string =>
  `${scope.prefix}provider["${address}"]${alias ? `.${alias}` : ''}`;

function ownBlock(scope: Scope, wanted: Wanted): Declaration | undefined {
  const names = new Set([
    wanted.address.slice(wanted.address.lastIndexOf('/') + 1),
    ...(scope.module?.requirements.keys() ?? []),
  ]);
  for (const name of names) {
    const block = scope.module?.declarations.get(`provider.${name}${wanted.alias ? `.${wanted.alias}` : ''}`);
    if (block && providerAddress(scope.module, name) === wanted.address) return block;
  }
  return undefined;
}

/** The pairs of a call's `providers` argument: the module's own name, and the caller's. */
export function passedProviders({ block }: Declaration): [ProviderKey, ProviderKey][] {
  const map = block.attributes.get('providers')?.value;
  return (map?.kind === 'object' ? map.items : []).flatMap(({ key, value }) => {
    const [inner, outer] = [readProviderKey(key), readProviderKey(value)];
    return inner && outer ? [[inner, outer] as [ProviderKey, ProviderKey]] : [];
  });
}

function configure(build: Build, scope: Scope, wanted: Wanted, declaration: Declaration): GraphNode {
  const id = idOf(scope, wanted);
  let node = build.graph.byId.get(id);
  if (node) return node;
  node = addDeclared(build, id, 'provider', scope.path, { scope, declaration });
  for (const reference of declaration.references) connectReference(build, scope, node, reference);
  return node;
}

/** Where a search for a configuration ends, with its block if it has one. */
function locate(scope: Scope, wanted: Wanted): [Scope, Wanted, Declaration | undefined] {
  const own = ownBlock(scope, wanted);
  const isEmpty = own && !own.block.blocks.length && [...own.block.attributes.keys()].every((name) => name === 'alias');
  const { caller } = scope;
  const passed = caller && passedProviders(caller.call).find(([inner]) => matches(wantedIn(scope, inner), wanted))?.[1];
  if (own && !(isEmpty && passed)) return [scope, wanted, own];
  if (passed) return locate(caller.scope, wantedIn(caller.scope, passed));
  return caller && !wanted.alias ? locate(caller.scope, wanted) : [scope, wanted, undefined];
}

/** The id of each configuration that a module gets: by its own name if it is passed, and else by one of `sources`. */
export function providersGivenTo({ caller }: Scope, sources: Iterable<string>): Map<string, string> {
  if (!caller) return new Map();
  const idFor = (wanted: Wanted): string => {
    const [scope, found] = locate(caller.scope, wanted);
    return idOf(scope, found);
  };
  const given = new Map([...sources].map((address) => [address, idFor({ address, alias: undefined })]));
  for (const [{ name, alias }, outer] of passedProviders(caller.call)) {
    const wanted = wantedIn(caller.scope, outer);
    given.set(alias ? `${name}.${alias}` : wanted.address, idFor(wanted));
  }
  return given;
}

function resolve(build: Build, start: Scope, asked: Wanted): GraphNode {
  const [scope, wanted, own] = locate(start, asked);
  if (own) return configure(build, scope, wanted, own);
  const isExpected =
    !scope.caller &&
    [...(scope.module?.requirements ?? [])].some(([name, { aliases }]) =>
      aliases.some((alias) => matches(wantedIn(scope, { name, alias }), wanted)),
    );
  return addNode(
    build.graph,
    idOf(scope, wanted),
    'provider',
    scope.path,
    undefined,
    wanted.alias && !isExpected ? 'declaration' : undefined,
  );
}

function use(build: Build, node: GraphNode, scope: Scope, key: ProviderKey, span: Span | undefined): GraphNode {
  const provider = resolve(build, scope, wantedIn(scope, key));
  connect(build.graph, node, provider, 'provider');
  const label = key.alias ? `${key.name}.${key.alias}` : key.name;
  if (provider.missing && span) build.missingAliases.push({ node, provider: label, span });
  return provider;
}

function connectDeclared(build: Build, scope: Scope, nodes: readonly (GraphNode | undefined)[]): void {
  const defaults = new Map<string, GraphNode>();
  for (const { type, members } of scope.module?.typeGroups ?? []) {
    const key = members[0] && providerKeyOf(type, members[0].block);
    if (!key) continue;
    let provider = key.alias ? undefined : defaults.get(key.name);
    for (const { index, block } of members) {
      const node = nodes[index];
      if (!node) continue;
      if (provider) addOwnEdge(build.graph, node, provider, 'provider');
      else provider = use(build, node, scope, key, block.attributes.get('provider') ?? block);
    }
    if (provider && !key.alias && !provider.missing) defaults.set(key.name, provider);
  }
  for (const call of scope.module?.calls ?? []) {
    const node = nodes[call.index];
    if (!node?.missing) continue;
    // Which providers an opaque module inherits cannot be seen, but those passed to it are surely used.
    for (const [, outer] of passedProviders(call))
      use(build, node, scope, outer, call.block.attributes.get('providers'));
  }
}

/** An import's target needs its provider even before it is declared. */
function connectImported(build: Build): void {
  for (const { to, block } of build.scopes.get('')?.module?.imports ?? []) {
    const node = build.graph.byId.get(to);
    const scope = node && build.scopes.get(node.module);
    if (!scope || node.missing || build.declared[node.index]) continue;
    use(build, node, scope, providerKeyOf(parseAddress(to).type, block), block);
  }
}

/** Each resource, data source and ephemeral resource waits for one provider configuration. */
export function connectProviders(build: Build): void {
  for (const [scope, nodes] of build.nodesByScope) connectDeclared(build, scope, nodes);
  connectImported(build);
}

export function addUnusedProviders(build: Build): void {
  for (const scope of build.scopes.values()) {
    for (const { kind, name, address } of scope.module?.declarations.values() ?? []) {
      if (kind === 'provider')
        resolve(build, scope, wantedIn(scope, { name, alias: parseAddress(address).name || undefined }));
    }
  }
}
