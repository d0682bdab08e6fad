export { looksLikeCycleError, parseCycleErrors } from './read.js';
