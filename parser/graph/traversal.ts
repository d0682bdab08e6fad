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

/** Whether a path leads from one node to another. It searches from both ends, so it costs only as much as the smaller side. */
export function waitsFor(from: GraphNode, to: GraphNode): boolean {
  const [before, after] = [new Set([from]), new Set([to])];
  const followers = after.values();
  for (const node of before) {
    const follower = followers.next().value;
    if (!follower) return false;
    for (const edge of node.needs) {
      if (after.has(edge.to)) return true;
      before.add(edge.to);
    }
    for (const edge of follower.neededBy) {
      if (before.has(edge.from)) return true;
      after.add(edge.from);
    }
  }
  return false;
}

/** Those of `nodes` that none of them leads to in the given direction. */
export function outermost(
  nodes: readonly GraphNode[],
  direction: 'needs' | 'neededBy',
  follow: EdgeFilter = () => true,
): GraphNode[] {
  const edges = nodes.flatMap((node) => node[direction].filter(follow));
  const next = edges.map((edge) => (direction === 'needs' ? edge.to : edge.from));
  const implied = reachable(next, direction, follow);
  return nodes.filter((node) => !implied.has(node));
}
