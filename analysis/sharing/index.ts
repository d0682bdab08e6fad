export { fromStored, STORED_CHOICES, STORED_EDIT, STORED_STEP, toStored, type Restored } from './formats.js';
export { fromPermalink, fromSavedText, LONGEST_LINK, parseSaved, toPermalink, toSavedText } from './permalink.js';
export { holdsMask, instanceKeysOf, maskSecrets, starSecrets, type SecretPlace } from './masking/index.js';
export {
  choicesOf,
  NO_INPUTS,
  optionsOf,
  requestOf,
  simulatedFiles,
  inputsOf,
  type Choices,
  type Consequences,
  type Selection,
  type SimulatedStep,
  type Inputs,
} from './inputs.js';
export {
  printedIn,
  simulationWithout,
  valueFilesOf,
  variableFilesOf,
  withoutPrintedValues,
  withoutValues,
} from './values.js';
export { structureOnly } from './structure-only.js';
export { selectedIds, selectionOf } from './selection.js';
