export { GraphPane } from './GraphPane.js';
export { MoveButton } from './MoveButton.js';
export { NodeSearch } from './NodeSearch.js';
