// A door of its own, so that dagre loads only where pictures are laid out.
export { warmUpDagre } from './dagre.js';
export { loadGraphviz, type Graphviz } from './graphviz.js';
export { keepPlaces, type KeepRequest, type Kept } from './keep-places.js';
export { layOut } from './lay-out.js';
export type { LayoutRequest } from './search.js';
