import { modulePathOf, parseAddress, roleOf, type NodeKind, type Role } from '../address/index.js';
import { addToGroup, type Span } from '../source/index.js';
import type { Cause } from './cause.js';
import type { Site } from './site.js';

/** `state` is an order that an apply takes from the dependencies stored in state. */
export type EdgeKind = 'implicit' | 'explicit' | 'provider' | 'structure' | 'state' | 'unknown';

export interface GraphNode {
  readonly id: string;
  readonly index: number;
  readonly kind: NodeKind;
  readonly role: Role;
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
  readonly cause: Cause;
  /** The cause's places in the source, if it has any. */
  readonly sites: readonly Site[];
  /** Set on an edge that the input does not prove. */
  readonly unconfirmed?: boolean;
}

export interface Graph {
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly Edge[];
  readonly byId: ReadonlyMap<string, GraphNode>;
  readonly byKind: ReadonlyMap<NodeKind, readonly GraphNode[]>;
  /** The paths of the module calls that hold a node. */
  readonly modulePaths: ReadonlySet<string>;
}

/** A graph that is still being built. */
export interface OpenGraph extends Graph {
  readonly nodes: GraphNode[];
  readonly edges: Edge[];
  readonly byId: Map<string, GraphNode>;
  readonly byKind: Map<NodeKind, GraphNode[]>;
  readonly modulePaths: Set<string>;
}

const NO_SITES: readonly Site[] = [];
const BY_TERRAFORM: Cause = { kind: 'terraform' };

export function createGraph(): OpenGraph {
  return { nodes: [], edges: [], byId: new Map(), byKind: new Map(), modulePaths: new Set() };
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
  const role = kind === 'root' ? 'object' : roleOf(id);
  node = { id, index: graph.nodes.length, kind, role, module, span, missing, needs: [], neededBy: [] };
  graph.nodes.push(node);
  graph.byId.set(id, node);
  addToGroup(graph.byKind, kind, node);
  if (module) graph.modulePaths.add(module);
  return node;
}

/** For a node of which only the id is known, which then says its kind and its module. */
export function addNodeById(graph: OpenGraph, id: string, missing?: GraphNode['missing']): GraphNode {
  return graph.byId.get(id) ?? addNode(graph, id, parseAddress(id).kind, modulePathOf(id), undefined, missing);
}

function findEdge(from: GraphNode, to: GraphNode, kind: EdgeKind): Edge | undefined {
  const candidates = from.needs.length < to.neededBy.length ? from.needs : to.neededBy;
  for (let i = candidates.length - 1; i >= 0; i--) {
    const edge = candidates[i];
    if (edge?.to === to && edge.from === from && edge.kind === kind) return edge;
  }
  return undefined;
}

/** Adds an edge that is not there yet. */
export function attach(graph: OpenGraph, edge: Edge): Edge {
  graph.edges.push(edge);
  (edge.from.needs as Edge[]).push(edge);
  (edge.to.neededBy as Edge[]).push(edge);
  return edge;
}

/** For an edge of Terraform's own that cannot be there yet. These are half of all edges, so the search is spared. */
export function addOwnEdge(graph: OpenGraph, from: GraphNode, to: GraphNode, kind: EdgeKind): void {
  attach(graph, { from, to, kind, cause: BY_TERRAFORM, sites: NO_SITES });
}

/** Adds the edge. One that is there already keeps its first cause, and gains the sites of another of that kind. */
export function connect(
  graph: OpenGraph,
  from: GraphNode,
  to: GraphNode,
  kind: EdgeKind,
  cause: Cause = BY_TERRAFORM,
): Edge {
  const sites = 'sites' in cause ? cause.sites : NO_SITES;
  const edge = findEdge(from, to, kind);
  if (!edge) return attach(graph, { from, to, kind, cause, sites });
  if (edge.cause.kind === cause.kind && edge.sites !== sites)
    for (const site of sites) (edge.sites as Site[]).push(site);
  return edge;
}

/** The same nodes at the same indexes, joined by `edges`. */
export function copyGraph({ nodes }: Graph, edges: Iterable<Edge>): OpenGraph {
  const copy = createGraph();
  const twin = ({ id, kind, module, span, missing }: GraphNode): GraphNode =>
    addNode(copy, id, kind, module, span, missing);
  nodes.forEach(twin);
  for (const edge of edges) attach(copy, { ...edge, from: twin(edge.from), to: twin(edge.to) });
  return copy;
}

/** In the graph's order. */
export function nodesOfKind(graph: Graph, kind: NodeKind): readonly GraphNode[] {
  return graph.byKind.get(kind) ?? [];
}

export function providerNodeOf(node: GraphNode | undefined): GraphNode | undefined {
  return node?.needs.find(({ kind }) => kind === 'provider')?.to;
}

export const idsOf = (nodes: readonly GraphNode[]): string[] => nodes.map(({ id }) => id);
