export { addNode, connect, copyGraph, createGraph } from './graph.js';
export type { Edge, EdgeKind, Graph, GraphNode, NodeKind, OpenGraph, Site } from './graph.js';
export { reachable, shortestPath, strongComponents } from './traversal.js';
export type { EdgeFilter } from './traversal.js';
export {
  describeVertex,
  INSTANCE_KEY,
  nodeIdsOf,
  parentModule,
  withoutInstanceKeys,
  withoutRegistry,
} from './vertex-names.js';
export type { VertexName } from './vertex-names.js';
