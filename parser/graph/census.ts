import type { NodeKind } from '../address/index.js';
import { addToGroup } from '../source/index.js';
import type { Graph, GraphNode } from './graph.js';

interface Census {
  readonly size: number;
  readonly byKind: Map<NodeKind, GraphNode[]>;
  readonly modules: Set<string>;
}

const censuses = new WeakMap<Graph, Census>();

/** A dozen rules and counts ask, and one pass over the nodes answers them all. A graph only grows. */
function censusOf(graph: Graph): Census {
  const known = censuses.get(graph);
  if (known?.size === graph.nodes.length) return known;
  const census: Census = { size: graph.nodes.length, byKind: new Map(), modules: new Set() };
  graph.nodes.forEach((node) => {
    addToGroup(census.byKind, node.kind, node);
    if (node.module) census.modules.add(node.module);
  });
  censuses.set(graph, census);
  return census;
}

/** In the graph's order. */
export function nodesOfKind(graph: Graph, kind: NodeKind): readonly GraphNode[] {
  return censusOf(graph).byKind.get(kind) ?? [];
}

/** The paths of the module calls that hold a node. */
export function modulePathsIn(graph: Graph): ReadonlySet<string> {
  return censusOf(graph).modules;
}
