// Every resource and every read still waits for what it did.
import { reachable, remembered, waitsFor, type Edge, type GraphNode } from '../../../parser/index.js';
import type { Difference } from '../difference.js';
import { isManaged, type Matching } from './matching.js';

/** More pairs than this are checked by one search from each node of the smaller side. */
const FEW_PAIRS = 8;

const acts = (node: GraphNode): boolean => isManaged(node) || (node.kind === 'data' && !node.missing);

/** The first that act on each way from a node, which may be that node. */
function nearestActing(start: GraphNode, direction: 'needs' | 'neededBy'): GraphNode[] {
  const passes = (edge: Edge): boolean => !acts(direction === 'needs' ? edge.from : edge.to);
  return [...reachable([start], direction, passes)].filter(acts);
}

/** The orders that ran through edges which are gone, and that nothing else gives, as old nodes with that edge. */
function* lostPairs({ lostEdges, currentOf }: Matching): Iterable<readonly [GraphNode, GraphNode, Edge]> {
  const nearest = { needs: new Map<GraphNode, GraphNode[]>(), neededBy: new Map<GraphNode, GraphNode[]>() };
  const near = (node: GraphNode, direction: 'needs' | 'neededBy'): GraphNode[] =>
    remembered(nearest[direction], node, () => nearestActing(node, direction));
  const reached = { needs: new Map<GraphNode, Set<GraphNode>>(), neededBy: new Map<GraphNode, Set<GraphNode>>() };
  const all = (node: GraphNode, direction: 'needs' | 'neededBy'): Set<GraphNode> =>
    remembered(reached[direction], node, () => reachable([node], direction));

  for (const edge of lostEdges) {
    const [from, to] = [currentOf(edge.from), currentOf(edge.to)];
    const targets = near(edge.to, 'needs');
    if (!targets.length || (from && to && waitsFor(from, to))) continue;
    const waiters = near(edge.from, 'neededBy');
    const isKept = (waiter: GraphNode, target: GraphNode): boolean => {
      const [first, second] = [currentOf(target), currentOf(waiter)];
      if (!first || !second || first === second) return true;
      if (waiters.length * targets.length <= FEW_PAIRS) return waitsFor(second, first);
      return waiters.length < targets.length ? all(second, 'needs').has(first) : all(first, 'neededBy').has(second);
    };
    for (const waiter of waiters)
      for (const target of targets) if (!isKept(waiter, target)) yield [waiter, target, edge];
  }
}

/** A wait for all of a module, or a `depends_on` that holds for all of one. */
export const isWaitOfWholes = ({ kind, from, to }: Edge): boolean =>
  (kind !== 'structure' && to.role === 'close') || (kind === 'explicit' && from.role === 'expand');

/** With `endsLoop`, an order may go that only such a wait on a cycle gave. The wait itself must stay. */
export function* brokenOrders(matching: Matching, endsLoop: boolean): Iterable<Difference> {
  const { before, currentOf } = matching;
  const isFirm = (edge: Edge): boolean =>
    !isWaitOfWholes(edge) || !before.knotted.has(edge.from) || !before.knotted.has(edge.to);
  const firm = new Map<GraphNode, Set<GraphNode>>();
  const mayGo = (waiter: GraphNode, target: GraphNode, lost: Edge): boolean =>
    (isFirm(lost) || !currentOf(lost.from)) &&
    !remembered(firm, waiter, () => reachable([waiter], 'needs', isFirm)).has(target);
  for (const [waiter, target, lost] of lostPairs(matching))
    if (!endsLoop || !mayGo(waiter, target, lost)) yield { kind: 'broken-order', id: waiter.id, other: target.id };
}
