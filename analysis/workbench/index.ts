export { readPickedModule, type PickedFile, type PlacedPlan } from '../project/picked/index.js';
export { simulatedFiles } from '../sharing/index.js';
export { changedFiles, filesAt, patchBase, type ChangedFile } from './changes.js';
export { conflictsWith, followDisk, settleConflicts, type Conflict } from './disk.js';
export { addErrorText, errorTextsIn, withErrorTexts } from './error-texts.js';
export { addEvidenceFiles, withGivenModule } from './evidence.js';
export { editBetween } from './files-change.js';
export {
  addFiles,
  deleteFile,
  freePath,
  openWorkspace,
  pathProblem,
  renameFile,
  typeText,
  type Stroke,
} from './files.js';
export { lastAction, redo, undo } from './history.js';
export { createLiveHost, type Change, type LiveHost } from './live-host.js';
export { moveChoicesOf, type MoveChoices } from './move-choices.js';
export { filesAfterSimulation } from './simulated-moves.js';
export { offerAll, offerFix, offerMove, type OfferOfAll } from './offers.js';
export { openPicked, type Opened } from './opening.js';
export { placeInSource, selectionAt } from './positions.js';
export { nearestDetails, searchFor, stepsAlong, type SearchPurpose } from './questions.js';
export { selectionAfter } from './selection-after.js';
export { offerBranchFix, reviewEdits, type Opening, type Reviewed } from './review.js';
export { prepareShare, type ShareChoices, type Shared } from './share.js';
export { applySimulation, choose, discardSimulation, showRun, simulate, type Offer } from './simulation.js';
export { stepOf, type Snapshot, type Stage } from './snapshot.js';
export { fromDraftText, toDraftText } from './stored.js';
export type { CheckedSteps } from './printed-history.js';
export {
  addVariableFiles,
  editedVariableFiles,
  everyEditedVariableFile,
  heldVariableFiles,
  missingVariableFiles,
  withoutVariableFiles,
  withVariableFilesOf,
} from './variable-files.js';
export {
  createWorkbench,
  hasText,
  workspaceFrom,
  type AppliedFix,
  type Origin,
  type Workbench,
  type Workspace,
} from './workbench.js';
