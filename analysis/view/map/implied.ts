import { shortestPath, type Edge, type GraphNode } from '../../../parser/index.js';

/** The edges whose ends a longer way joins too. Each takes a search, so this is for small graphs. */
export function impliedEdges(nodes: readonly GraphNode[]): Set<Edge> {
  const members = new Set(nodes);
  const isImplied = ({ from, to }: Edge): boolean => {
    const isOtherWay = (edge: Edge): boolean => members.has(edge.to) && (edge.from !== from || edge.to !== to);
    return from !== to && !!shortestPath(from, (node) => node === to, isOtherWay);
  };
  return new Set(nodes.flatMap(({ needs }) => needs).filter(isImplied));
}
