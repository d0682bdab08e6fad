import type { Step } from '../hcl/index.js';

/** Whether a reference goes on after its first `count` names. A key or a splat between those picks an instance. */
export function goesPastNames(steps: readonly Step[], count: number): boolean {
  const last = steps.filter(({ kind }) => kind === 'attribute')[count - 1];
  return last !== undefined && last !== steps.at(-1);
}
