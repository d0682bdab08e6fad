export { canBeChosen, checkAddresses, isChoosable } from './addresses.js';
export type { Effect } from './effects.js';
export { orderOf, type Order } from './order.js';
export { impactOf, type Impact } from './replacement.js';
