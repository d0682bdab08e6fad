// The nodes and edges of one side of a simulation. Without a simulation, every side is the graph itself.
import type { Edge, Graph, GraphNode } from '../../../parser/index.js';
import type { Mark } from '../view.js';
import type { Side } from './map.js';

export interface Graphs {
  readonly before: Graph;
  readonly after: Graph;
}

export interface Parts {
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly Edge[];
  readonly marks: ReadonlyMap<GraphNode | Edge, Mark>;
}

const nodesOnlyIn = (graph: Graph, other: Graph): GraphNode[] => graph.nodes.filter(({ id }) => !other.byId.has(id));

function edgesOnlyIn(graph: Graph, other: Graph): Edge[] {
  const keyOf = ({ from, to, kind }: Edge): string => `${from.id}\n${to.id}\n${kind}`;
  const keys = new Set(other.edges.map(keyOf));
  return graph.edges.filter((edge) => !keys.has(keyOf(edge)));
}

/** Those of both sides, which share their places. */
export const allNodesOf = ({ before, after }: Graphs): GraphNode[] => [...after.nodes, ...nodesOnlyIn(before, after)];

export function partsOf(graphs: Graphs, side: Side): Parts {
  const { before, after } = graphs;
  if (side !== 'changes' || before === after) {
    const { nodes, edges } = side === 'before' ? before : after;
    return { nodes, edges, marks: new Map() };
  }
  const removedEdges = edgesOnlyIn(before, after);
  const marks = new Map<GraphNode | Edge, Mark>();
  for (const part of [...nodesOnlyIn(before, after), ...removedEdges]) marks.set(part, 'removed');
  for (const part of [...nodesOnlyIn(after, before), ...edgesOnlyIn(after, before)]) marks.set(part, 'added');
  return { nodes: allNodesOf(graphs), edges: [...after.edges, ...removedEdges], marks };
}
