export { EXAMPLES, openExample } from './examples.js';
export { openDropped, openFiles, openModule, openPasted } from './open-files.js';
export { droppedIn, pickedFrom } from './picking.js';
export { saveToDisk, useCanSave, useHasConflicts } from './served-folder.js';
export { startSession, useArrival } from './start.js';
