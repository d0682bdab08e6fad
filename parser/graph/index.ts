export { dependsOnEntries, isGroupVertex, referencesOf, type Cause } from './cause.js';
export { EXECUTE_CHECKS, isInCheck } from './checks.js';
export { componentsById, knotsOfSeveral, nodesBehindLoops, strongComponents } from './components.js';
export {
  addNode,
  addNodeById,
  addOwnEdge,
  attach,
  connect,
  copyGraph,
  createGraph,
  idsOf,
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
export { outermost, reachable, shortestPath, waitsFor, type EdgeFilter } from './traversal.js';
export type * from './root-cause.js';
