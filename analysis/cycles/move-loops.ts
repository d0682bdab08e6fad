import {
  addNode,
  connect,
  createGraph,
  headerSpan,
  type Configuration,
  type Edge,
  type GraphNode,
} from '../../parser/index.js';
import { findCycles, innerEdges, type Cycle } from './find.js';
import { placedMoves, waitsAmong, type PlacedMove } from './move-order.js';

/** The waits among `moved` blocks that form loops: Terraform's "Cyclic dependency in move statements". */
export function loopingMoves(configuration: Configuration): Edge[] {
  const graph = createGraph();
  const nodeOf = ({ id, scope, block }: PlacedMove): GraphNode =>
    addNode(graph, id, 'other', scope.path, headerSpan(block));
  for (const { later, earlier, end, isChained } of waitsAmong(placedMoves(configuration))) {
    const [from, to] = [nodeOf(later), nodeOf(earlier)];
    if (from.needs.every((edge) => edge.to !== to))
      connect(graph, from, to, 'implicit', { kind: 'move', isChained, sites: [end.site] });
  }
  return findCycles(graph).flatMap(({ nodes }) => innerEdges(nodes));
}

export const isAmongMoves = ({ loop }: Cycle): boolean => loop[0]?.cause.kind === 'move';
