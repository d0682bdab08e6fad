export { graphOfRoots } from './root-graph.js';
export type { RootGraph } from './root-graph.js';
