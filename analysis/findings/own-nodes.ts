import { addToGroup, remembered, type Configuration, type Declared, type GraphNode } from '../../parser/index.js';

export interface DeclaredNode extends Declared {
  readonly node: GraphNode;
}

/** Nobody can act on a finding in a downloaded module, so only the user's own nodes are here. */
interface OwnNodes {
  readonly byKind: Map<GraphNode['kind'], DeclaredNode[]>;
  readonly resourcesByType: Map<string, DeclaredNode[]>;
  readonly resourcesWithBlocks: DeclaredNode[];
}

const sorted = new WeakMap<Configuration, OwnNodes>();

/** Each rule is about a few nodes. Sorting them once spares every rule a pass over the graph. */
function sortNodes({ graph, declared }: Configuration): OwnNodes {
  const own: OwnNodes = { byKind: new Map(), resourcesByType: new Map(), resourcesWithBlocks: [] };
  for (const node of graph.nodes) {
    const found = declared[node.index];
    if (!found || found.scope.downloaded) continue;
    const { scope, declaration } = found;
    const entry = { node, scope, declaration };
    addToGroup(own.byKind, node.kind, entry);
    if (node.kind !== 'resource') continue;
    addToGroup(own.resourcesByType, declaration.type, entry);
    if (declaration.block.blocks.length) own.resourcesWithBlocks.push(entry);
  }
  return own;
}

const ownIn = (configuration: Configuration): OwnNodes =>
  remembered(sorted, configuration, () => sortNodes(configuration));

export const inGraphOrder = (nodes: Iterable<DeclaredNode>): DeclaredNode[] =>
  [...nodes].sort((a, b) => a.node.index - b.node.index);

export function ownNodes(configuration: Configuration, ...kinds: readonly GraphNode['kind'][]): DeclaredNode[] {
  return inGraphOrder(kinds.flatMap((kind) => ownIn(configuration).byKind.get(kind) ?? []));
}

export function ownResources(configuration: Configuration, types: Pick<ReadonlySet<string>, 'has'>): DeclaredNode[] {
  const { resourcesByType } = ownIn(configuration);
  return inGraphOrder([...resourcesByType].flatMap(([type, resources]) => (types.has(type) ? resources : [])));
}

/** Those that may have a `lifecycle` or a `provisioner`. */
export function ownResourcesWithBlocks(configuration: Configuration): readonly DeclaredNode[] {
  return ownIn(configuration).resourcesWithBlocks;
}
