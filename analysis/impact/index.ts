export { checkAddresses } from './addresses.js';
export { orderOf } from './order.js';
export type { Order } from './order.js';
export { impactOf } from './replacement.js';
export type { Effect, Impact } from './replacement.js';
