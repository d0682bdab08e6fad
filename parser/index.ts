export * from './cycle-error/index.js';
export * from './dot/index.js';
export * from './graph/index.js';
export * from './hcl/index.js';
export { inputKind, isInputPath } from './input-kind.js';
export type { InputKind } from './input-kind.js';
export * from './source/index.js';
export * from './terraform/index.js';
