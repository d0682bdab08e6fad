import { addNode, connect, copyGraph, nodesOfKind, reachable, type Graph, type GraphNode } from '../../parser/index.js';

const isInCheck = ({ needs }: GraphNode): boolean => needs.some(({ to }) => to.role === 'report');

/**
 * An apply reads the data sources of `check` blocks after every other step, which the plan graph does not show. What waits
 * for one of them is left out of that: it would close a loop, and loops are reported elsewhere.
 */
export function withLateChecks(graph: Graph, isStep: (node: GraphNode) => boolean): Graph {
  const lookups = nodesOfKind(graph, 'data').filter((node) => isInCheck(node) && isStep(node));
  if (!lookups.length) return graph;
  const later = reachable(lookups, 'neededBy');
  const copy = copyGraph(graph, graph.edges);
  const start = addNode(copy, '(start of checks)', 'check', '');
  for (const node of graph.nodes) {
    const twin = copy.nodes[node.index];
    if (!twin || !isStep(node)) continue;
    if (!later.has(node)) connect(copy, start, twin, 'structure');
    else if (isInCheck(node) && node.kind === 'data') connect(copy, twin, start, 'structure');
  }
  return copy;
}
