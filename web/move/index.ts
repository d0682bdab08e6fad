export { MoveDialog } from './OnDemand.js';
