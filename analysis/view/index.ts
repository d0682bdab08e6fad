export { compareViews } from './compare.js';
export { detailsOf, searchNodes, traceWait } from './inspect.js';
export type { NodeDetails } from './inspect.js';
export { projectView } from './project.js';
export type { Focus, View, ViewEdge, ViewGroup, ViewNode, ViewOptions } from './view.js';
