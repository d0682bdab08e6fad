export { managedTwin } from './match.js';
export { readDirectly, readResourceInstead } from './rewrite.js';
