export { ShareDialog } from './ShareDialog.js';
