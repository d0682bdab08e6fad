export { EXAMPLES, openExample } from './examples.js';
export { openDropped, openFiles } from './open-files.js';
export { startSession } from './start.js';
