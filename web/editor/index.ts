export { focusEditor } from './Editor.js';
export { SourcePane } from './SourcePane.js';
