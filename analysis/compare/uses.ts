import { hasType, reachable, type Edge, type GraphNode } from '../../parser/index.js';

const carriesValue = ({ kind, from }: Edge): boolean => kind === 'implicit' && !hasType(from.kind);

/** The edges to the nodes, and to what carries their values without passing through a resource. */
export function edgesUsing(nodes: readonly GraphNode[]): Edge[] {
  return [...reachable(nodes, 'neededBy', carriesValue)].flatMap(({ neededBy }) => neededBy);
}
