export { ACTIONS, type Action, type Cause, type Change, type FirstCause, type Reason } from './change.js';
export { foretell } from './foretell.js';
export type { MissingMove } from './missing-moves.js';
export type { ChangedOutputs, Revision } from './model.js';
export { removalOf } from './records.js';
export { keyOfStatement, type Statement } from './statements.js';
export { pathOf } from '../cycles/index.js';
