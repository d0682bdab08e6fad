export { duration } from './duration.js';
