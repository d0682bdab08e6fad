export { fromStored, STORED_CHOICES, STORED_EDIT, STORED_STEP, toStored, type Restored } from './formats.js';
export { fromPermalink, fromSavedText, LONGEST_LINK, parseSaved, toPermalink, toSavedText } from './permalink.js';
export { findSecrets } from './secrets.js';
export {
  choicesOf,
  NO_INPUTS,
  isSafePath,
  isVariablesFile,
  optionsOf,
  simulatedFiles,
  inputsOf,
  type Choices,
  type Consequences,
  type Selection,
  type SimulatedStep,
  type Inputs,
} from './inputs.js';
export { structureOnly } from './structure-only.js';
