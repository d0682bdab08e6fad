export { SourcePane } from './SourcePane.js';
