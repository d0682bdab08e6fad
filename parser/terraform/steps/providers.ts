import { addNode, connect, describeVertex, type GraphNode } from '../../graph/index.js';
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
function passedProviders({ block }: Declaration): [ProviderKey, ProviderKey][] {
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

function resolve(build: Build, scope: Scope, wanted: Wanted): GraphNode {
  const own = ownBlock(scope, wanted);
  const isEmpty = own && !own.block.blocks.length && [...own.block.attributes.keys()].every((name) => name === 'alias');
  const { caller } = scope;
  const passed = caller && passedProviders(caller.call).find(([inner]) => matches(wantedIn(scope, inner), wanted))?.[1];
  if (own && !(isEmpty && passed)) return configure(build, scope, wanted, own);
  if (passed) return resolve(build, caller.scope, wantedIn(caller.scope, passed));
  if (caller && !wanted.alias) return resolve(build, caller.scope, wanted);
  const isExpected =
    !caller &&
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

/** Each resource, data source and ephemeral resource waits for one provider configuration. */
export function connectProviders(build: Build): void {
  const resolved = new Map<Scope, Map<string, GraphNode>>();
  const use = (node: GraphNode, scope: Scope, key: ProviderKey, span: Span | undefined): void => {
    let inScope = resolved.get(scope);
    if (!inScope) resolved.set(scope, (inScope = new Map<string, GraphNode>()));
    const label = key.alias ? `${key.name}.${key.alias}` : key.name;
    const provider = inScope.get(label) ?? resolve(build, scope, wantedIn(scope, key));
    inScope.set(label, provider);
    connect(build.graph, node, provider, 'provider');
    if (provider.missing && span) build.missingAliases.push({ node, provider: label, span });
  };

  for (const node of [...build.graph.nodes]) {
    const declared = build.declared[node.index];
    if (!declared) {
      const scope = build.scopes.get(node.module);
      const imported =
        node.kind === 'resource' &&
        !node.missing &&
        build.scopes.get('')?.module?.imports.find(({ to }) => to === node.id);
      if (scope && imported)
        use(
          node,
          scope,
          providerKeyOf(describeVertex(node.id).local.split('.')[0] ?? '', imported.block),
          imported.block,
        );
      continue;
    }
    const { scope, declaration } = declared;
    const { type, block } = declaration;
    if (type) use(node, scope, providerKeyOf(type, block), block.attributes.get('provider') ?? block);
    // Which providers an opaque module inherits cannot be seen, but those passed to it are surely used.
    if (node.missing)
      for (const [, outer] of passedProviders(declaration)) use(node, scope, outer, block.attributes.get('providers'));
  }
}
