export * from './actions.js';
export { SCRATCH_FILE, addFile, deleteFile, editFile, placePasted, renameFile, withReportedError } from './files.js';
export { isFiltered, snapshotOf, useWorkspace } from './store.js';
export type { Notice, Pane, ViewState, WorkspaceState } from './store.js';
