export { fromStored, STORED_CHOICES, STORED_EDIT, STORED_STEP, toStored, type Restored } from './formats.js';
export { fromPermalink, fromSavedText, LONGEST_LINK, parseSaved, toPermalink, toSavedText } from './permalink.js';
export { findSecrets } from './secrets.js';
export {
  choicesOf,
  EMPTY_SNAPSHOT,
  isSafePath,
  isVariablesFile,
  optionsOf,
  simulatedFiles,
  snapshotOf,
  type Choices,
  type Consequences,
  type Selection,
  type SimulatedStep,
  type Snapshot,
} from './snapshot.js';
export { structureOnly } from './structure-only.js';
