import {
  dependsOnEntries,
  EXECUTE_CHECKS,
  isApplyRole,
  strongComponents,
  type Edge,
  type Graph,
  type GraphNode,
} from '../../parser/index.js';
import { chainsIn, lengthenTogether, type Measured } from './chains.js';
import { withLateChecks } from './late-checks.js';

/** One edge of a `depends_on`. */
export interface Wait {
  readonly edge: Edge;
  /** Whether the longest chain is shorter without the entry, in all the calls of its module. */
  readonly lengthens: boolean;
  /** Whether the entry is on or behind a cycle, where no chain can be measured. */
  readonly isBlocked: boolean;
  /** Set on each edge of an entry but the first. */
  readonly isCopy: boolean;
  /** How many calls of its module the entry is in. */
  readonly calls: number;
}

interface Order {
  /** Whether the graph is an apply's, whose steps include destroys. `create` then holds all its steps. */
  readonly isApply: boolean;
  /** Each wave can run in parallel once the waves before it are done. */
  readonly create: readonly (readonly string[])[];
  readonly destroy: readonly (readonly string[])[];
  /** First to last. */
  readonly longestChain: readonly string[];
  /** What is on a cycle or waits for one, and so has no place in the order. */
  readonly blocked: readonly string[];
  /** What has no instances, and so is no step. */
  readonly withoutInstances: readonly string[];
  readonly dependsOn: readonly Wait[];
}

function isObject({ id, kind, missing, role }: GraphNode): boolean {
  if (missing === 'source') return true;
  if (kind === 'other') return role === 'object' && id !== EXECUTE_CHECKS;
  const isOfStepKind = kind === 'resource' || kind === 'data' || kind === 'ephemeral' || kind === 'root';
  return isOfStepKind && !missing && role !== 'expand' && role !== 'close';
}

function wavesOf(nodes: readonly GraphNode[], lengths: Int32Array): string[][] {
  const waves: string[][] = [];
  for (const { id, index } of nodes) (waves[(lengths[index] ?? 1) - 1] ??= []).push(id);
  return waves;
}

/** Dependencies first. */
function sortedOrBlocked(graph: Graph): { sorted: GraphNode[]; blocked: Set<GraphNode> } {
  const blocked = new Set<GraphNode>();
  const sorted: GraphNode[] = [];
  for (const component of strongComponents(graph.nodes)) {
    const [node, another] = component;
    if (node && !another && !node.needs.some(({ to }) => to === node || (blocked.size > 0 && blocked.has(to))))
      sorted.push(node);
    else for (const member of component) blocked.add(member);
  }
  return { sorted, blocked };
}

function chainEndingIn(end: GraphNode | undefined, { isStep, before: { lengths } }: Measured): string[] {
  const chain = [];
  for (let node = end; node;) {
    if (isStep(node)) chain.push(node.id);
    const remaining: number = (lengths[node.index] ?? 0) - Number(isStep(node));
    node = remaining ? node.needs.find(({ to }) => lengths[to.index] === remaining)?.to : undefined;
  }
  return chain.reverse();
}

function waitsIn(measured: Measured, blocked: ReadonlySet<GraphNode>): Wait[] {
  return dependsOnEntries(measured.graph).flatMap((edges) => {
    const lengthens = lengthenTogether(measured, edges);
    const calls = new Set(edges.map(({ from }) => from.module)).size;
    const isBlocked = !lengthens && edges.some(({ from }) => blocked.has(from));
    return edges.map((edge, i) => ({ edge, lengthens, isBlocked, isCopy: i > 0, calls }));
  });
}

/** `hasInstances` is asked of each object once. */
export function orderOf(given: Graph, hasInstances: (node: GraphNode) => boolean): Order {
  const empty = given.nodes.filter((node) => isObject(node) && !hasInstances(node));
  const emptyIndexes = new Set(empty.map(({ index }) => index));
  const isStep = (node: GraphNode): boolean => isObject(node) && !emptyIndexes.has(node.index);
  const isDestroyed = (node: GraphNode): boolean => isStep(node) && node.kind !== 'data' && node.kind !== 'ephemeral';
  const isApply = given.nodes.some(({ role }) => isApplyRole(role));
  const graph = withLateChecks(given, isStep);

  const { sorted, blocked } = sortedOrBlocked(graph);
  const reversed = sorted.toReversed();
  const [before, after] = [chainsIn(graph, sorted, 'needs', isStep), chainsIn(graph, reversed, 'neededBy', isStep)];
  const steps = graph.nodes.filter((node) => isStep(node) && !blocked.has(node));
  const longest = steps.reduce((most, { index }) => Math.max(most, before.lengths[index] ?? 0), 0);
  const ends = steps.filter(({ index }) => before.lengths[index] === longest);
  const allWays = ends.reduce((sum, { index }) => sum + (before.ways[index] ?? 0n), 0n);
  const measured = { graph, sorted, isStep, before, after, longest, allWays };
  return {
    isApply,
    create: wavesOf(steps, before.lengths),
    destroy: isApply
      ? []
      : wavesOf(steps.filter(isDestroyed), chainsIn(graph, reversed, 'neededBy', isDestroyed).lengths),
    longestChain: chainEndingIn(ends[0], measured),
    blocked: [...blocked].filter(isStep).map(({ id }) => id),
    withoutInstances: empty.map(({ id }) => id),
    dependsOn: waitsIn(measured, blocked),
  };
}
