import type { Edge, EdgeKind, Graph, GraphNode } from '../../parser/index.js';
import type { ViewEdge } from './view.js';

/** Counting walks through the hidden nodes once for each member of a group. Past this many steps, once for the group. */
const MOST_COUNTING_STEPS = 400_000;

export interface EdgeFacts {
  /** The box that stands for a graph node, if any does. */
  readonly standIn: (node: GraphNode) => string | undefined;
  readonly passesThrough: (node: GraphNode) => boolean;
  readonly isOnCycle: (edge: Edge) => boolean;
}

/** An edge between two boxes, before it is known whether it will be drawn. */
export interface Arrow extends ViewEdge {
  /** The real path that it stands for. */
  readonly steps: readonly Edge[];
}

type Arrivals = Map<GraphNode, Edge | undefined>;

/** A path has the first of these kinds that any of its edges has. */
const KINDS: readonly EdgeKind[] = ['state', 'provider', 'explicit', 'implicit', 'unknown', 'structure'];

function kindOf(path: readonly Edge[]): EdgeKind {
  return KINDS.find((kind) => path.some((edge) => edge.kind === kind)) ?? 'structure';
}

/** Whether the graph has a way along these node ids that is drawn as this kind. */
export function hasPath({ byId }: Graph, { path, kind }: Pick<ViewEdge, 'path' | 'kind'>): boolean {
  const fitting = KINDS.slice(KINDS.indexOf(kind));
  const steps = path
    .slice(1)
    .map(
      (to, i) =>
        byId.get(path[i] ?? '')?.needs.filter((edge) => edge.to.id === to && fitting.includes(edge.kind)) ?? [],
    );
  return steps.every((edges) => edges.length > 0) && kindOf(steps.flat()) === kind;
}

/** The shortest ways from a node to the drawn ones, through hidden nodes that are not in `arrivals` yet. */
function waysFrom(start: GraphNode, box: string, arrivals: Arrivals, { standIn, passesThrough }: EdgeFacts): Edge[][] {
  const ways: Edge[][] = [];
  const waiting = [start];
  for (const node of waiting) {
    for (const edge of node.needs) {
      const end = standIn(edge.to);
      if (end === undefined) {
        if (arrivals.has(edge.to) || !passesThrough(edge.to)) continue;
        arrivals.set(edge.to, edge);
        waiting.push(edge.to);
      } else if (end !== box || (edge.from === edge.to && box === edge.to.id)) {
        const way = [];
        for (let step: Edge | undefined = edge; step; step = arrivals.get(step.from)) way.push(step);
        ways.push(way.reverse());
      }
    }
  }
  return ways;
}

/** One arrow for each kind of edge that joins two boxes, directly or through hidden nodes. */
export function arrowsBetween(members: ReadonlyMap<string, readonly GraphNode[]>, facts: EdgeFacts): Arrow[] {
  const arrows = new Map<string, Arrow>();
  const counts = new Map<string, number>();
  let stepsLeft = MOST_COUNTING_STEPS;
  for (const [from, nodes] of members) {
    let arrivals: Arrivals = new Map();
    for (const node of nodes) {
      if (stepsLeft > 0) arrivals = new Map();
      const ways = waysFrom(node, from, arrivals, facts);
      if (nodes.length > 1) stepsLeft -= arrivals.size + ways.length;
      const reached = new Set<string>();
      for (const steps of ways) {
        const end = steps.at(-1)?.to ?? node;
        const [to = '', kind] = [facts.standIn(end), kindOf(steps)];
        const id = `${from}\n${to}\n${kind}`;
        if (!reached.has(`${end.index} ${kind}`)) counts.set(id, (counts.get(id) ?? 0) + 1);
        reached.add(`${end.index} ${kind}`);
        const onCycle = steps.every(facts.isOnCycle);
        if (arrows.has(id) && (arrows.get(id)?.onCycle || !onCycle)) continue;
        const path = [node.id, ...steps.map((step) => step.to.id)];
        arrows.set(id, {
          id,
          from,
          to,
          kind,
          path,
          steps,
          onCycle,
          unconfirmed: steps.some((step) => step.unconfirmed),
        });
      }
    }
  }
  return [...arrows.values()].map((arrow) => {
    const joinsObjects = arrow.from === arrow.path[0] && arrow.to === arrow.path.at(-1);
    return joinsObjects ? arrow : { ...arrow, bundle: { count: counts.get(arrow.id) ?? 1, isExact: stepsLeft > 0 } };
  });
}

/** Whether a drawn edge stands for the way along these node ids, or for a longer one that holds it. */
export function standsFor({ path }: ViewEdge, chosen: readonly string[]): boolean {
  return path.some((id, i) => id === chosen[0] && path[i + 1] === chosen[1]) && path.includes(chosen.at(-1) ?? '');
}
