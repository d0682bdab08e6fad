import { addNode, connect, createGraph, strongComponents, type Edge, type GraphNode } from '../../../parser/index.js';

type Pair = readonly [from: string, to: string, weight: number];

/** An order of the ids in which as much weight as is easily had points forwards. */
export function forwardOrder(ids: readonly string[], pairs: readonly Pair[]): Map<string, number> {
  const graph = createGraph();
  const nodeOf = (id: string): GraphNode => addNode(graph, id, 'root', '');
  ids.forEach(nodeOf);
  const weights = new Map<Edge, number>();
  for (const [from, to, weight] of pairs) {
    const edge = connect(graph, nodeOf(from), nodeOf(to), 'unknown');
    weights.set(edge, (weights.get(edge) ?? 0) + weight);
  }

  /** Within a knot, whatever most outweighs what still points at it goes next. */
  const untangled = (component: readonly GraphNode[]): GraphNode[] => {
    const left = new Set(component.toSorted((a, b) => a.index - b.index));
    const sum = (edges: readonly Edge[], end: 'from' | 'to'): number =>
      edges.reduce((total, edge) => total + (left.has(edge[end]) ? (weights.get(edge) ?? 0) : 0), 0);
    const merit = (node: GraphNode): number => (sum(node.needs, 'to') + 0.01) / (sum(node.neededBy, 'from') + 0.001);
    const order: GraphNode[] = [];
    while (left.size) {
      const next = [...left]
        .map((node) => ({ node, merit: merit(node) }))
        .reduce((best, each) => (each.merit > best.merit ? each : best));
      order.push(next.node);
      left.delete(next.node);
    }
    return order;
  };
  return new Map(
    strongComponents(graph.nodes)
      .reverse()
      .flatMap(untangled)
      .map(({ id }, i) => [id, i]),
  );
}
