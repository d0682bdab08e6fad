import { componentsById, copyGraph, knotsOfSeveral, shortestPath, type Edge, type Graph } from '../graph/index.js';

/** Edges looked at while confirming; red edges beyond it stay unconfirmed. */
const WORK_BUDGET = 20_000_000;

/**
 * `-draw-cycles` joins a component's members with red edges, real or not. A red edge is real when the component falls
 * apart without it. The others are dropped where real edges hold the component together, and else marked unconfirmed.
 */
export function settleRedEdges(graph: Graph, red: ReadonlySet<Edge>): Graph {
  if (!red.size) return graph;
  const doubtful = new Set<Edge>();
  let work = 0;
  for (const component of knotsOfSeveral(graph)) {
    const members = new Set(component);
    for (const edge of component.flatMap(({ needs }) => needs).filter((inner) => red.has(inner))) {
      const hasDetour = (): boolean =>
        !!shortestPath(
          edge.from,
          (node) => node === edge.to,
          (other) => {
            work++;
            return other !== edge && members.has(other.to);
          },
        );
      if (work > WORK_BUDGET || hasDetour()) doubtful.add(edge);
    }
  }
  const componentOf = componentsById(graph, (edge) => !doubtful.has(edge));
  const settled = graph.edges.flatMap((edge) => {
    if (!doubtful.has(edge)) return [edge];
    return componentOf.get(edge.from.id) === componentOf.get(edge.to.id) ? [] : [{ ...edge, unconfirmed: true }];
  });
  return copyGraph(graph, settled);
}
