export { standsFor } from './edges.js';
export { detailsOf, searchNodes, traceWait, type NodeDetails, type Trace } from './inspect.js';
export { captionOf, numberOn, plainLinesOf, shortened, textOn, writtenName } from './labels.js';
export { ARROW_MEANING, legendOf, lineStyleOf, pictureLegendOf, type LegendEntry, type LineStyle } from './legend.js';
export { chainOfWaits } from './waits-chain.js';
export { projectView } from './project.js';
export { viewsOf, type ViewRequest, type Views } from './simulated.js';
export { lookOf, STATES, type NodeState, type Tone } from './states.js';
export type { Chain, Focus, GroupKind, View, ViewEdge, ViewGroup, ViewNode, ViewOptions } from './view.js';
