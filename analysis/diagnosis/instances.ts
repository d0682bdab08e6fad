import { hasType, type GraphNode } from '../../parser/index.js';
import { repetitionsOf } from '../predict/index.js';
import type { Analysis } from './analysis.js';

/** False only for an object that surely has none in the chosen scenario, by its own `count` or by a call around it. */
export function hasInstances({ subject: { evaluated } }: Analysis, node: GraphNode): boolean {
  const declared = evaluated?.configuration.declared[node.index];
  if (!declared || !(hasType(node.kind) || node.kind === 'module')) return true;
  return repetitionsOf(evaluated.chosen, declared).some(({ instances, doubt }) => instances.length > 0 || !!doubt);
}
