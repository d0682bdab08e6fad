import { hasType, type Configuration, type Edge, type GraphNode } from '../../parser/index.js';
import { lifecycleOf } from '../editing/index.js';
import { inheritedCalls } from './inherited-calls.js';

const isExplicit = ({ kind }: Edge): boolean => kind === 'explicit';

/** A read is deferred by a change at the end of these, or anywhere behind. Behind an object that it names, nothing counts. */
export function gatesOf({ graph, declared }: Configuration, read: GraphNode): Edge[] {
  const block = declared[read.index]?.declaration.block;
  const hasConditions = !!block && !!lifecycleOf(block)?.blocks.length;
  const own = read.needs.filter((edge) => hasConditions || (isExplicit(edge) && !hasType(edge.to.kind)));
  const inherited = [...inheritedCalls(graph, read).keys()].flatMap(({ needs }) => needs.filter(isExplicit));
  return [...own, ...inherited];
}
