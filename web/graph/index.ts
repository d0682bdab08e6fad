export { GraphPane } from './GraphPane.js';
export { NodeSearch } from './NodeSearch.js';
