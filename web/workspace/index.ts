export * from './actions.js';
export { addFile, deleteFile, renameFile, typeText } from './files.js';
export { open, openInputs, showFilesFromDisk, showWhatMatters, showWorkbench } from './opening.js';
export { collapsePane, resizePane, SHARE, usePaneSizes, USUAL_SHARES, type SidePane } from './pane-sizes.js';
export { enterPane, focusPane, showPane, turnTo } from './panes.js';
export { keepErrorText, LOG_DROPPED, placePasted } from './pasting.js';
export { NOTICE_TOPICS, notify, useWorkspace, type Notice, type Pane, type WorkspaceState } from './store.js';
export * from './view.js';
