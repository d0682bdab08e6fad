import type { Edge, GraphNode } from './graph.js';

export type EdgeFilter = (edge: Edge) => boolean;

/** `starts`, and everything that they need or that needs them. */
export function reachable(
  starts: Iterable<GraphNode>,
  direction: 'needs' | 'neededBy',
  follow?: EdgeFilter,
): Set<GraphNode> {
  const seen = new Set(starts);
  for (const node of seen) {
    for (const edge of node[direction])
      if (!follow || follow(edge)) seen.add(direction === 'needs' ? edge.to : edge.from);
  }
  return seen;
}

/** The fewest edges, one at least, that lead from `start` to a node that `isGoal` accepts. */
export function shortestPath(
  start: GraphNode,
  isGoal: (node: GraphNode) => boolean,
  follow?: EdgeFilter,
): Edge[] | undefined {
  const arrivals = new Map<GraphNode, Edge | undefined>([[start, undefined]]);
  for (const node of arrivals.keys()) {
    for (const edge of node.needs) {
      if ((edge.to !== start && arrivals.has(edge.to)) || (follow && !follow(edge))) continue;
      if (isGoal(edge.to)) {
        const path = [];
        for (let step: Edge | undefined = edge; step; step = arrivals.get(step.from)) path.push(step);
        return path.reverse();
      }
      if (edge.to !== start) arrivals.set(edge.to, edge);
    }
  }
  return undefined;
}

/**
 * Tarjan's strong components among `nodes`, dependencies first. Iterative, since a chain may be longer than the call
 * stack is deep. An edge that leaves `nodes` is ignored.
 */
export function strongComponents(nodes: readonly GraphNode[], follow?: EdgeFilter): GraphNode[][] {
  const [OUTSIDE, UNSEEN, FINISHED] = [0, -1, -2];
  const lowest = nodes.reduce((least, { index }) => Math.min(least, index), Infinity);
  const highest = nodes.reduce((most, { index }) => Math.max(most, index), -1);
  const size = Math.max(0, highest - lowest + 1);
  const [order, low, nextEdge] = [new Int32Array(size), new Int32Array(size), new Int32Array(size)];
  for (const { index } of nodes) order[index - lowest] = UNSEEN;
  const components: GraphNode[][] = [];
  const open: GraphNode[] = [];
  const trail: GraphNode[] = [];
  let counter = 0;

  const visit = (node: GraphNode): void => {
    order[node.index - lowest] = low[node.index - lowest] = ++counter;
    open.push(node);
    trail.push(node);
  };
  for (const root of nodes) {
    if (order[root.index - lowest] === UNSEEN) visit(root);
    for (let node = trail.at(-1); node; node = trail.at(-1)) {
      const slot = node.index - lowest;
      const position = nextEdge[slot] ?? 0;
      const edge = position < node.needs.length ? node.needs[position] : undefined;
      if (edge) {
        const state = follow && !follow(edge) ? OUTSIDE : (order[edge.to.index - lowest] ?? OUTSIDE);
        if (state === UNSEEN) {
          // The edge is looked at again on the way back, to take over the target's low link.
          visit(edge.to);
          continue;
        }
        if (state > 0) low[slot] = Math.min(low[slot] ?? 0, low[edge.to.index - lowest] ?? 0);
        nextEdge[slot] = position + 1;
        continue;
      }
      trail.pop();
      if (low[slot] !== order[slot]) continue;
      const component = open.splice(open.lastIndexOf(node));
      for (const { index } of component) order[index - lowest] = FINISHED;
      components.push(component);
    }
  }
  return components;
}
