export * from './actions.js';
export { addFile, deleteFile, renameFile, typeText } from './files.js';
export { hideMap, showMap } from './map.js';
export { open, openInputs, showFilesFromDisk, showWhatMatters, showWorkbench } from './opening.js';
export { keepErrorText, LOG_DROPPED, placePasted } from './pasting.js';
export { selectAlso, toggleSelected } from './selecting.js';
export { NOTICE_TOPICS, notify, useWorkspace, type Notice, type Pane, type WorkspaceState } from './store.js';
export { useOnDemand } from './use-on-demand.js';
export * from './view.js';
