import type { Configuration, GraphNode, Role, Scope } from '../../../parser/index.js';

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
