export { ShareDialog } from './OnDemand.js';
