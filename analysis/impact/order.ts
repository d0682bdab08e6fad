import { isApplyRole, strongComponents, type Edge, type Graph, type GraphNode } from '../../parser/index.js';

export interface Order {
  /** Whether the graph is an apply's, whose steps include destroys. `create` then holds all its steps. */
  readonly isApply: boolean;
  /** Each wave can run in parallel once the waves before it are done. */
  readonly create: readonly (readonly string[])[];
  readonly destroy: readonly (readonly string[])[];
  /** First to last. */
  readonly longestChain: readonly string[];
  /** What is on a cycle or waits for one, and so has no place in the order. */
  readonly blocked: readonly string[];
  readonly dependsOn: readonly { readonly edge: Edge; readonly lengthens: boolean }[];
}

const isStep = ({ kind, missing, role }: GraphNode): boolean =>
  missing === 'source' ||
  (!missing &&
    (kind === 'resource' || kind === 'data' || kind === 'ephemeral' || kind === 'root') &&
    role !== 'expand' &&
    role !== 'close') ||
  (kind === 'other' && role === 'object');

/** For each node, the most steps on a chain that ends in it, and how many chains have that many. */
function chains(
  graph: Graph,
  sorted: readonly GraphNode[],
  direction: 'needs' | 'neededBy',
  counts: (node: GraphNode) => boolean,
): { lengths: Int32Array; ways: bigint[] } {
  const lengths = new Int32Array(graph.nodes.length).fill(-1);
  const ways = new Array<bigint>(graph.nodes.length).fill(0n);
  for (const node of sorted) {
    let [longest, count] = [0, 1n];
    for (const edge of node[direction]) {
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

function wavesOf(nodes: readonly GraphNode[], lengths: Int32Array): string[][] {
  const waves: string[][] = [];
  for (const { id, index } of nodes) (waves[(lengths[index] ?? 1) - 1] ??= []).push(id);
  return waves;
}

export function orderOf(graph: Graph): Order {
  const blocked = new Set<GraphNode>();
  const sorted: GraphNode[] = [];
  for (const component of strongComponents(graph.nodes)) {
    const [node, another] = component;
    if (node && !another && !node.needs.some(({ to }) => to === node || (blocked.size > 0 && blocked.has(to))))
      sorted.push(node);
    else for (const member of component) blocked.add(member);
  }
  const reversed = sorted.toReversed();
  const [before, after] = [chains(graph, sorted, 'needs', isStep), chains(graph, reversed, 'neededBy', isStep)];
  const lengthAt = ({ index }: GraphNode): number => before.lengths[index] ?? -1;
  const steps = graph.nodes.filter((node) => isStep(node) && !blocked.has(node));
  const longest = steps.reduce((most, node) => Math.max(most, lengthAt(node)), 0);
  const ends = steps.filter((node) => lengthAt(node) === longest);
  const allWays = ends.reduce((sum, { index }) => sum + (before.ways[index] ?? 0n), 0n);

  const longestChain = [];
  for (let node = ends[0]; node;) {
    if (isStep(node)) longestChain.push(node.id);
    const remaining: number = lengthAt(node) - Number(isStep(node));
    node = remaining ? node.needs.find(({ to }) => lengthAt(to) === remaining)?.to : undefined;
  }
  // An edge lengthens the chain exactly when every longest chain uses it.
  const lengthens = ({ from, to }: Edge): boolean =>
    lengthAt(to) > 0 &&
    (after.lengths[from.index] ?? 0) > 0 &&
    lengthAt(to) + (after.lengths[from.index] ?? 0) === longest &&
    (before.ways[to.index] ?? 0n) * (after.ways[from.index] ?? 0n) === allWays;
  const isApply = graph.nodes.some(({ role }) => isApplyRole(role));
  const isDestroyed = (node: GraphNode): boolean => isStep(node) && node.kind !== 'data' && node.kind !== 'ephemeral';
  return {
    isApply,
    create: wavesOf(steps, before.lengths),
    destroy: isApply
      ? []
      : wavesOf(steps.filter(isDestroyed), chains(graph, reversed, 'neededBy', isDestroyed).lengths),
    longestChain: longestChain.reverse(),
    blocked: [...blocked].filter(isStep).map(({ id }) => id),
    dependsOn: graph.edges
      .filter(({ kind }) => kind === 'explicit')
      .map((edge) => ({ edge, lengthens: lengthens(edge) })),
  };
}
