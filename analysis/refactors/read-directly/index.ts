export { criteriaOf, managedTwin, type Criterion } from './match.js';
export { readDirectly, readResourceInstead } from './rewrite.js';
export { isSameCode, repetitionText } from './same-text.js';
