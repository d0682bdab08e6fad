import {
  addNode,
  addOwnEdge,
  copyGraph,
  isInCheck,
  nodesOfKind,
  reachable,
  type Graph,
  type GraphNode,
} from '../../parser/index.js';

/**
 * An apply reads the data sources of `check` blocks after every resource, which the plan graph does not show. What waits
 * for one of them is left out of that: it would close a loop, and loops are reported elsewhere.
 */
export function withLateChecks(graph: Graph, isStep: (node: GraphNode) => boolean): Graph {
  const lookups = nodesOfKind(graph, 'data').filter((node) => isInCheck(node) && isStep(node));
  if (!lookups.length) return graph;
  const later = reachable(lookups, 'neededBy');
  const copy = copyGraph(graph, graph.edges);
  const start = addNode(copy, '(start of checks)', 'check', '');
  const isAwaited = (node: GraphNode): boolean => isStep(node) && node.kind !== 'data' && !later.has(node);
  const twinsOf = (nodes: readonly GraphNode[]): GraphNode[] => nodes.flatMap(({ index }) => copy.nodes[index] ?? []);
  for (const resource of twinsOf(graph.nodes.filter(isAwaited))) addOwnEdge(copy, start, resource, 'structure');
  for (const lookup of twinsOf(lookups)) addOwnEdge(copy, lookup, start, 'structure');
  return copy;
}
