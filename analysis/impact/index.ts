export { canBeChosen, checkAddresses, isChoosable } from './addresses.js';
export type { Effect } from './effects.js';
export { orderOf, type Wait } from './order.js';
export { impactOf, type Impact } from './replacement.js';
