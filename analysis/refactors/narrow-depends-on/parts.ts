import {
  reachable,
  type Configuration,
  type Edge,
  type GraphNode,
  type Role,
  type Scope,
} from '../../../parser/index.js';

/** The module's own nodes of some kinds. A nested call counts by one of its vertices. */
export function nodesIn(
  { graph, declared }: Configuration,
  scope: Scope,
  kinds: readonly string[],
  callVertex: Role,
): GraphNode[] {
  return graph.nodes.filter(
    ({ kind, index, role, missing }) =>
      kinds.includes(kind) &&
      declared[index]?.scope === scope &&
      (kind !== 'module' || missing !== undefined || role === callVertex),
  );
}

export const addressOf = ({ declared }: Configuration, node: GraphNode): string =>
  declared[node.index]?.declaration.address ?? node.id;

/** Those of `nodes` that no other of them stands between, in the given direction. */
export function outermost(
  nodes: readonly GraphNode[],
  direction: 'needs' | 'neededBy',
  follow: (edge: Edge) => boolean,
): GraphNode[] {
  const next = nodes.flatMap((node) =>
    node[direction].filter(follow).map((edge) => (direction === 'needs' ? edge.to : edge.from)),
  );
  const implied = reachable(next, direction, follow);
  return nodes.filter((node) => !implied.has(node));
}
