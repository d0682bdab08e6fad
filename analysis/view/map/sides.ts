// The nodes and edges of one side of a simulation. Without a simulation, every side is the graph itself.
import type { Edge, Graph, GraphNode } from '../../../parser/index.js';
import { isStillThere, wasThere, type Graphs, type MovedNodes } from '../moved.js';
import type { NodeState } from '../states.js';
import type { Mark } from '../view.js';
import type { Side } from './map.js';

export interface Parts {
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly Edge[];
  readonly marks: ReadonlyMap<GraphNode | Edge, Mark>;
  /** Of the nodes that move. */
  readonly states?: ReadonlyMap<GraphNode, NodeState>;
}

const nodesOnlyIn = (graph: Graph, other: Graph): GraphNode[] => graph.nodes.filter(({ id }) => !other.byId.has(id));

function edgesOnlyIn(graph: Graph, other: Graph): Edge[] {
  const keyOf = ({ from, to, kind }: Edge): string => `${from.id}\n${to.id}\n${kind}`;
  const keys = new Set(other.edges.map(keyOf));
  return graph.edges.filter((edge) => !keys.has(keyOf(edge)));
}

/** Those of both sides, which share their places. */
export const allNodesOf = ({ before, after }: Graphs): GraphNode[] => [...after.nodes, ...nodesOnlyIn(before, after)];

/** A moved node is drawn once, where it arrives, and an edge is marked only if its dependency comes or goes. */
function withMoves({ nodes, edges, marks }: Parts, graphs: Graphs, moved: MovedNodes): Parts {
  const { newIds, oldIds, leaving } = moved;
  const left = new Map(marks);
  const states = new Map<GraphNode, NodeState>();
  for (const node of nodes) {
    const state = leaving.has(node.id) ? 'moved-out' : oldIds.has(node.id) ? 'moved' : undefined;
    if (!state) continue;
    states.set(node, state);
    left.delete(node);
  }
  const dropped = new Set<Edge>();
  for (const edge of edges) {
    const mark = marks.get(edge);
    const ends = { from: edge.from.id, to: edge.to.id };
    if (leaving.has(ends.from) || leaving.has(ends.to)) left.delete(edge);
    else if (mark === 'added' && wasThere(graphs, moved, ends)) left.delete(edge);
    else if (mark === 'removed' && isStillThere(graphs, moved, ends)) dropped.add(edge);
  }
  return {
    nodes: nodes.filter((node) => !newIds.has(node.id) || marks.get(node) !== 'removed'),
    edges: edges.filter((edge) => !dropped.has(edge)),
    marks: left,
    states,
  };
}

export function partsOf(graphs: Graphs, side: Side, moved: MovedNodes | undefined): Parts {
  const { before, after } = graphs;
  if (side !== 'changes' || before === after) {
    const { nodes, edges } = side === 'before' ? before : after;
    return { nodes, edges, marks: new Map() };
  }
  const removedEdges = edgesOnlyIn(before, after);
  const marks = new Map<GraphNode | Edge, Mark>();
  for (const part of [...nodesOnlyIn(before, after), ...removedEdges]) marks.set(part, 'removed');
  for (const part of [...nodesOnlyIn(after, before), ...edgesOnlyIn(after, before)]) marks.set(part, 'added');
  const parts = { nodes: allNodesOf(graphs), edges: [...after.edges, ...removedEdges], marks };
  return moved ? withMoves(parts, graphs, moved) : parts;
}
