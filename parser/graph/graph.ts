import type { Span } from '../source/index.js';

export type NodeKind =
  | 'resource'
  | 'data'
  | 'ephemeral'
  | 'variable'
  | 'local'
  | 'output'
  | 'provider'
  | 'module'
  | 'check'
  /** A whole root module, in the graph between roots. */
  | 'root'
  | 'other';

export type EdgeKind = 'implicit' | 'explicit' | 'provider' | 'structure' | 'unknown';

/** A place in the source that causes an edge. */
export interface Site extends Span {
  /** The argument that holds it, after its enclosing blocks: `ingress.security_groups`. */
  readonly attribute: string;
}

export interface GraphNode {
  readonly id: string;
  readonly index: number;
  readonly kind: NodeKind;
  /** The module call that holds the node, as `module.a.module.b`; empty in the root. A call holds its own vertices. */
  readonly module: string;
  readonly span: Span | undefined;
  /** Why the node's own dependencies cannot be seen, if they cannot. */
  readonly missing: 'declaration' | 'source' | undefined;
  readonly needs: readonly Edge[];
  readonly neededBy: readonly Edge[];
}

/** `from` depends on `to`. There is one edge for each kind that joins a pair. */
export interface Edge {
  readonly from: GraphNode;
  readonly to: GraphNode;
  readonly kind: EdgeKind;
  readonly sites: readonly Site[];
  /** Set on an edge that the input does not prove. */
  readonly unconfirmed?: boolean;
}

export interface Graph {
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly Edge[];
  readonly byId: ReadonlyMap<string, GraphNode>;
}

/** A graph that is still being built. */
export interface OpenGraph extends Graph {
  readonly nodes: GraphNode[];
  readonly edges: Edge[];
  readonly byId: Map<string, GraphNode>;
}

const NO_SITES: readonly Site[] = [];

export function createGraph(): OpenGraph {
  return { nodes: [], edges: [], byId: new Map() };
}

export function addNode(
  graph: OpenGraph,
  id: string,
  kind: NodeKind,
  module: string,
  span?: Span,
  missing?: GraphNode['missing'],
): GraphNode {
  let node = graph.byId.get(id);
  if (node) return node;
  node = { id, index: graph.nodes.length, kind, module, span, missing, needs: [], neededBy: [] };
  graph.nodes.push(node);
  graph.byId.set(id, node);
  return node;
}

function findEdge(from: GraphNode, to: GraphNode, kind: EdgeKind): Edge | undefined {
  const candidates = from.needs.length < to.neededBy.length ? from.needs : to.neededBy;
  for (let i = candidates.length - 1; i >= 0; i--) {
    const edge = candidates[i];
    if (edge?.to === to && edge.from === from && edge.kind === kind) return edge;
  }
  return undefined;
}

function attach(graph: OpenGraph, edge: Edge): Edge {
  graph.edges.push(edge);
  (edge.from.needs as Edge[]).push(edge);
  (edge.to.neededBy as Edge[]).push(edge);
  return edge;
}

/** Adds the edge, or adds the site to it. An edge of one kind either always has sites or never does. */
export function connect(graph: OpenGraph, from: GraphNode, to: GraphNode, kind: EdgeKind, site?: Site): Edge {
  const edge = findEdge(from, to, kind);
  if (!edge) return attach(graph, { from, to, kind, sites: site ? [site] : NO_SITES });
  if (site && edge.sites !== NO_SITES) (edge.sites as Site[]).push(site);
  return edge;
}

/** The same nodes at the same indexes, joined by `edges`. */
export function copyGraph({ nodes }: Graph, edges: Iterable<Edge>): Graph {
  const copy = createGraph();
  const twin = ({ id, kind, module, span, missing }: GraphNode): GraphNode =>
    addNode(copy, id, kind, module, span, missing);
  nodes.forEach(twin);
  for (const edge of edges) attach(copy, { ...edge, from: twin(edge.from), to: twin(edge.to) });
  return copy;
}
