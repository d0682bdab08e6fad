import { isWithinModule, modulePathOf, parseAddress, withoutInstanceKeys } from '../../../parser/index.js';
import type { TimedStep } from '../../diagnosis/index.js';

/** Tells the steps of these nodes. A module has all that lie in it. */
export function isStepOf(ids: readonly string[]): (step: TimedStep) => boolean {
  const nodes = new Set(ids);
  const modules = ids.filter((id) => parseAddress(id).kind === 'module').map(modulePathOf);
  return ({ node, address }) =>
    nodes.has(node ?? address) ||
    modules.some((module) => isWithinModule(withoutInstanceKeys(node ?? address), module));
}
