export { simulatedFiles } from '../sharing/index.js';
export { changedFiles, filesAt, patchBase, type ChangedFile } from './changes.js';
export { conflictsWith, followDisk, settleConflicts } from './disk.js';
export { analyseEdited } from './edited.js';
export { addErrorText, errorTextsIn, withErrorTexts } from './error-texts.js';
export { addEvidenceFiles, withGivenModule } from './evidence.js';
export { editBetween } from './files-change.js';
export { addFiles, deleteFile, freePath, openWorkspace, renameFile, typeText, type Stroke } from './files.js';
export { fixAll, type Fixing } from './fix-all.js';
export { lastAction, redo, undo } from './history.js';
export { isWorthNaming, isWorthReading } from './picking.js';
export { applySimulation, choose, discardSimulation, showRun, simulate, type Offer } from './simulation.js';
export { stage, stepOf, type Stage, type Staged } from './stages.js';
export { fromDraftText, toDraftText } from './stored.js';
export {
  createWorkbench,
  hasText,
  workspaceFrom,
  type AppliedFix,
  type Origin,
  type Workbench,
  type Workspace,
} from './workbench.js';
