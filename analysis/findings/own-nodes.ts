import {
  derivedOf,
  nodesOfKind,
  type Configuration,
  type Declaration,
  type Declared,
  type GraphNode,
  type Module,
} from '../../parser/index.js';

export interface DeclaredNode extends Declared {
  readonly node: GraphNode;
}

type Types = Pick<ReadonlySet<string>, 'has'>;

/** Nobody can act on a finding in a downloaded module. */
const isOwn = ({ scope }: Declared): boolean => !scope.downloaded;
const isOwnResource = (declared: Declared): boolean => isOwn(declared) && declared.declaration.kind === 'resource';

export const inGraphOrder = (nodes: Iterable<DeclaredNode>): DeclaredNode[] =>
  [...nodes].sort((a, b) => a.node.index - b.node.index);

export function ownNodes({ graph, declared }: Configuration, ...kinds: readonly GraphNode['kind'][]): DeclaredNode[] {
  const found: DeclaredNode[] = [];
  for (const node of kinds.flatMap((kind) => nodesOfKind(graph, kind))) {
    const own = declared[node.index];
    if (own && isOwn(own)) found.push({ node, scope: own.scope, declaration: own.declaration });
  }
  return inGraphOrder(found);
}

/** Most rules are about a few objects, and asking each module for those spares a pass over the graph. */
function nodesAmong(
  { scopes, graph }: Configuration,
  choose: (module: Module) => readonly Declaration[],
): DeclaredNode[] {
  const found: DeclaredNode[] = [];
  for (const scope of scopes.values()) {
    for (const declaration of scope.module ? choose(scope.module) : []) {
      const node = graph.byId.get(scope.prefix + declaration.address);
      if (node) found.push({ node, scope, declaration });
    }
  }
  return inGraphOrder(found);
}

/** Data sources too, and those in downloaded modules. */
export function nodesOfTypes(configuration: Configuration, types: Types): DeclaredNode[] {
  return nodesAmong(configuration, ({ typeGroups }) =>
    typeGroups.flatMap(({ type, members }) => (types.has(type) ? members : [])),
  );
}

/** Those in downloaded modules too. */
export function resourcesOfTypes(configuration: Configuration, types: Types): DeclaredNode[] {
  return nodesOfTypes(configuration, types).filter(({ node }) => node.kind === 'resource');
}

export function ownResources(configuration: Configuration, types: Types): DeclaredNode[] {
  return nodesOfTypes(configuration, types).filter(isOwnResource);
}

/** A block in each call of its module. An edit to it reaches them all. */
export function inEveryCall(configuration: Configuration, { address, span }: Declaration): DeclaredNode[] {
  return nodesAmong(configuration, ({ declarations }) => {
    const same = declarations.get(address);
    return same?.span.file === span.file ? [same] : [];
  });
}

function withBlocks({ typeGroups }: Module): readonly Declaration[] {
  return typeGroups.flatMap(({ members }) => members.filter(({ block }) => block.blocks.length));
}

/** Those that may have a `lifecycle` or a `provisioner`. */
export function ownResourcesWithBlocks(configuration: Configuration): DeclaredNode[] {
  return nodesAmong(configuration, (module) => derivedOf(module, withBlocks)).filter(isOwnResource);
}
