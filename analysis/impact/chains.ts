import type { Edge, Graph, GraphNode } from '../../parser/index.js';

/** By node index: the most steps on a chain that ends in the node, and how many chains have that many. */
export interface Chains {
  readonly lengths: Int32Array;
  readonly ways: readonly bigint[];
}

/** `sorted` has each node after those that `direction` leads to. One that is not in it gets the length -1. */
export function chainsIn(
  graph: Graph,
  sorted: readonly GraphNode[],
  direction: 'needs' | 'neededBy',
  counts: (node: GraphNode) => boolean,
  leftOut?: ReadonlySet<Edge>,
): Chains {
  const lengths = new Int32Array(graph.nodes.length).fill(-1);
  const ways = new Array<bigint>(graph.nodes.length).fill(0n);
  for (const node of sorted) {
    let [longest, count] = [0, 1n];
    for (const edge of node[direction]) {
      if (leftOut?.has(edge)) continue;
      const { index } = direction === 'needs' ? edge.to : edge.from;
      const length = lengths[index] ?? -1;
      if (length > longest) [longest, count] = [length, ways[index] ?? 0n];
      else if (length === longest && length > 0) count += ways[index] ?? 0n;
    }
    lengths[node.index] = longest + Number(counts(node));
    ways[node.index] = count;
  }
  return { lengths, ways };
}

/** A graph without its cycles, measured from both ends. */
export interface Measured {
  readonly graph: Graph;
  readonly sorted: readonly GraphNode[];
  readonly isStep: (node: GraphNode) => boolean;
  readonly before: Chains;
  readonly after: Chains;
  readonly longest: number;
  /** How many chains are that long. */
  readonly allWays: bigint;
}

/** Whether the longest chain is shorter without all of these edges. */
export function lengthenTogether(measured: Measured, edges: readonly Edge[]): boolean {
  const { graph, sorted, isStep, before, after, longest, allWays } = measured;
  // No chain takes two edges from steps that are equally far along it, so there the chains add up exactly.
  const waysByDepth = new Map<number | Edge, bigint>();
  let total = 0n;
  for (const edge of edges) {
    const [depth = 0, height = 0] = [before.lengths[edge.to.index], after.lengths[edge.from.index]];
    if (depth <= 0 || height <= 0 || depth + height !== longest) continue;
    const ways = (before.ways[edge.to.index] ?? 0n) * (after.ways[edge.from.index] ?? 0n);
    const key = isStep(edge.from) ? depth : edge;
    waysByDepth.set(key, (waysByDepth.get(key) ?? 0n) + ways);
    total += ways;
  }
  if (!total || total < allWays) return false;
  if ([...waysByDepth.values()].includes(allWays)) return true;
  return !chainsIn(graph, sorted, 'needs', isStep, new Set(edges)).lengths.includes(longest);
}
