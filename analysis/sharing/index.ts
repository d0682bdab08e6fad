export {
  DAMAGED_LINK,
  fromPermalink,
  fromSavedText,
  isPermalink,
  LONGEST_LINK,
  toPermalink,
  toSavedText,
} from './permalink.js';
export { findSecrets } from './secrets.js';
export { EMPTY_SNAPSHOT, isSafePath, optionsOf } from './snapshot.js';
export type { Selection, SimulatedStep, Snapshot } from './snapshot.js';
export { structureOnly } from './structure-only.js';
