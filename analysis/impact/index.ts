export { canBeChosen, checkAddresses, isChoosable } from './addresses.js';
export type { Effect } from './effects.js';
export { orderOf, type Wait } from './order.js';
export { impactOf, type Impact } from './replacement.js';
export { fixedNameOf, namesTaken, type FixedName } from './fixed-names.js';
export { destroyedInUse, type InUse, type Use } from './in-use.js';
export { createdFirst } from './lifecycle.js';
export { newOutputsOf, type NewOutputs } from './new-outputs.js';
export { mayReadChange, readingRun, type ChangedRead } from './reading-run.js';
