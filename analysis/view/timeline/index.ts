export { spellingsFor } from './names.js';
export { foldsAround, rowsOf, sortSteps, type SortedSteps, type TimelineRow } from './rows.js';
export { isStepOf } from './steps-of.js';
export { stretchesOf, type Stretch } from './stretches.js';
export { ACTION_WORDS, describeRow, hiddenIn, inferredIn, spanOf, timelineTitle, timeOn } from './words.js';
