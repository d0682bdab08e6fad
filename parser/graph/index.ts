export { isGroupVertex, referencesOf, type Cause } from './cause.js';
export { EXECUTE_CHECKS, isInCheck } from './checks.js';
export { nodesBehindLoops, strongComponents } from './components.js';
export {
  addNode,
  addNodeById,
  addOwnEdge,
  attach,
  connect,
  copyGraph,
  createGraph,
  nodesOfKind,
  providerNodeOf,
  type Edge,
  type EdgeKind,
  type Graph,
  type GraphNode,
  type OpenGraph,
} from './graph.js';
export type { FlagOrigin, InstanceOperation, OrderCause } from './order-cause.js';
export type { Reference, ReferenceRole, Site } from './site.js';
export { reachable, shortestPath, waitsFor, type EdgeFilter } from './traversal.js';
export type * from './root-cause.js';
