import { reachable, type Configuration, type Edge, type GraphNode } from '../../../parser/index.js';
import { lifecycleOf } from '../../editing/index.js';
import { inheritedCalls } from '../../predict/index.js';

const isExplicit = ({ kind }: Edge): boolean => kind === 'explicit';

/** A read is deferred by a change at or anywhere behind these. Behind a resource that it names, nothing counts. */
function gatesOf({ graph, declared }: Configuration, read: GraphNode): GraphNode[] {
  const block = declared[read.index]?.declaration.block;
  const hasConditions = !!block && !!lifecycleOf(block)?.blocks.length;
  const own = read.needs.filter(
    (edge) => hasConditions || (isExplicit(edge) && !/^(resource|data)$/.test(edge.to.kind)),
  );
  const inherited = [...inheritedCalls(graph, read).keys()].flatMap(({ needs }) => needs.filter(isExplicit));
  return [...own, ...inherited].map(({ to }) => to);
}

/** The data sources that a change of `needed` will defer once `waiters` wait for it, and does not defer yet. */
export function readsDeferredBy(
  configuration: Configuration,
  waiters: readonly GraphNode[],
  needed: GraphNode,
): GraphNode[] {
  const held = reachable(waiters, 'neededBy');
  const heldAlready = reachable([needed], 'neededBy');
  return [...held].filter((node) => {
    if (node.kind !== 'data' || node.needs.some(({ to }) => to === needed)) return false;
    if (waiters.includes(node)) return true;
    const gates = gatesOf(configuration, node);
    return gates.some((gate) => held.has(gate)) && !gates.some((gate) => heldAlready.has(gate));
  });
}
