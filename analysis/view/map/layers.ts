// The order of a region's nodes, from top to bottom: what depends comes before what it depends on.
import { Graph, layout } from '@dagrejs/dagre';
import { addToGroup, strongComponents, type Edge, type GraphNode } from '../../../parser/index.js';

/** Splits nodes into layers, each of which begins a row. */
export type Layering = (nodes: readonly GraphNode[]) => GraphNode[][];

/** dagre's ranks, each in the order in which the fewest edges cross. */
export function layersByDagre(nodes: readonly GraphNode[], implied: ReadonlySet<Edge>): GraphNode[][] {
  const members = new Set(nodes);
  const graph = new Graph().setGraph({});
  for (const { id } of nodes) graph.setNode(`#${id}`, { width: 1, height: 1 });
  const edges = nodes.flatMap(({ needs }) => needs).filter((edge) => !implied.has(edge));
  for (const { from, to } of edges) if (members.has(to) && from !== to) graph.setEdge(`#${from.id}`, `#${to.id}`, {});
  layout(graph);
  const placed = nodes.map((node) => ({ node, ...(graph.node(`#${node.id}`) as { x: number; y: number }) }));
  const layers = new Map<number, GraphNode[]>();
  for (const { node, y } of placed.sort((a, b) => a.y - b.y || a.x - b.x)) addToGroup(layers, y, node);
  return [...layers.values()];
}

/** The length of the longest chain of dependencies below each node. A cycle counts as one step. */
function depthsOf(nodes: readonly GraphNode[]): Map<GraphNode, number> {
  const depths = new Map<GraphNode, number>();
  for (const component of strongComponents(nodes)) {
    const needs = component.flatMap((node) => node.needs);
    const depth = needs.reduce((most, { to }) => Math.max(most, (depths.get(to) ?? -1) + 1), 0);
    for (const node of component) depths.set(node, depth);
  }
  return depths;
}

/** Outputs by name, then objects by their depth in their graph, then the values that feed them by name. */
export function layersByDepth(graphs: readonly (readonly GraphNode[])[], objects: ReadonlySet<GraphNode>): Layering {
  const depths = new Map(graphs.flatMap((nodes) => [...depthsOf(nodes)]));
  return (nodes) => {
    const deepestFirst = (a: GraphNode, b: GraphNode): number => (depths.get(b) ?? 0) - (depths.get(a) ?? 0);
    const values = nodes.filter((node) => !objects.has(node)).sort((a, b) => (a.id < b.id ? -1 : 1));
    return [
      values.filter(({ kind }) => kind === 'output'),
      nodes.filter((node) => objects.has(node)).sort(deepestFirst),
      values.filter(({ kind }) => kind !== 'output'),
    ];
  };
}
