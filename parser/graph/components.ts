import type { Edge, Graph, GraphNode } from './graph.js';
import type { EdgeFilter } from './traversal.js';

/** A node's number in the search is positive while its component is open. These are its other states. */
const [OUTSIDE, UNSEEN, FINISHED] = [0, -1, -2];

/** Tables have a slot for each index from the lowest to the highest, so that a search of a few nodes stays cheap. */
function slotsOf(nodes: readonly GraphNode[]): { readonly lowest: number; readonly size: number } {
  let lowest = nodes[0]?.index ?? 0;
  let highest = lowest;
  for (const { index } of nodes) {
    if (index < lowest) lowest = index;
    if (index > highest) highest = index;
  }
  return { lowest, size: highest - lowest + 1 };
}

/**
 * Tarjan's strong components among `nodes`, dependencies first. Iterative, since a chain may be longer than the call
 * stack is deep. An edge that leaves `nodes` is ignored.
 */
export function strongComponents(nodes: readonly GraphNode[], follow?: EdgeFilter): GraphNode[][] {
  const { lowest, size } = slotsOf(nodes);
  const [order, low, nextEdge] = [new Int32Array(size), new Int32Array(size), new Int32Array(size)];
  for (const { index } of nodes) order[index - lowest] = UNSEEN;
  const components: GraphNode[][] = [];
  const open: GraphNode[] = [];
  const trail: GraphNode[] = [];
  let counter = 0;

  const enter = (node: GraphNode): void => {
    order[node.index - lowest] = low[node.index - lowest] = ++counter;
    open.push(node);
    trail.push(node);
  };

  /** Stops at the edge to an unseen node, and looks at it again on the way back, to take over its low link. */
  const nextUnseen = ({ index, needs }: GraphNode): GraphNode | undefined => {
    const slot = index - lowest;
    for (let position = nextEdge[slot] ?? 0; position < needs.length; position++) {
      const edge = needs[position];
      if (!edge || (follow && !follow(edge))) continue;
      const state = order[edge.to.index - lowest] ?? OUTSIDE;
      if (state > 0) low[slot] = Math.min(low[slot] ?? 0, low[edge.to.index - lowest] ?? 0);
      if (state !== UNSEEN) continue;
      nextEdge[slot] = position;
      return edge.to;
    }
    return undefined;
  };

  const leave = (node: GraphNode): void => {
    trail.pop();
    if (low[node.index - lowest] !== order[node.index - lowest]) return;
    const component = open.splice(open.lastIndexOf(node));
    for (const { index } of component) order[index - lowest] = FINISHED;
    components.push(component);
  };

  for (const root of nodes) {
    if (order[root.index - lowest] === UNSEEN) enter(root);
    for (let node = trail.at(-1); node; node = trail.at(-1)) {
      const unseen = nextUnseen(node);
      if (unseen) enter(unseen);
      else leave(node);
    }
  }
  return components;
}

/** Each node's strong component by its id, so that two ids on one loop give the same array. */
export function componentsById({ nodes }: Graph, follow?: EdgeFilter): Map<string, readonly GraphNode[]> {
  return new Map(strongComponents(nodes, follow).flatMap((component) => component.map(({ id }) => [id, component])));
}

/** The strong components of more than one node. */
export function knotsOfSeveral({ nodes }: Graph): GraphNode[][] {
  return strongComponents(nodes).filter(({ length }) => length > 1);
}

/**
 * The nodes that wait for a loop, directly or not. Peeling off the others is quicker than finding their components,
 * and in most graphs nothing is left.
 */
export function nodesBehindLoops({ nodes }: Graph): GraphNode[] {
  const waits = new Int32Array(nodes.length);
  for (const { index, needs } of nodes) waits[index] = needs.length;
  const free = nodes.filter(({ needs }) => !needs.length);
  const release = ({ from }: Edge): void => {
    waits[from.index] = (waits[from.index] ?? 0) - 1;
    if (!waits[from.index]) free.push(from);
  };
  for (const node of free) node.neededBy.forEach(release);
  return free.length === nodes.length ? [] : nodes.filter(({ index }) => waits[index]);
}
