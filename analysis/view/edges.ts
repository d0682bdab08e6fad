import {
  addNode,
  connect,
  createGraph,
  strongComponents,
  type Edge,
  type EdgeKind,
  type GraphNode,
} from '../../parser/index.js';
import type { ViewEdge } from './view.js';

/** Above this many edges, those that others imply are left out. */
const MOST_WITHOUT_REDUCTION = 30;

export interface Drawing {
  /** The view node that stands for a graph node, if any does. */
  readonly standIn: (node: GraphNode) => string | undefined;
  readonly passesThrough: (node: GraphNode) => boolean;
  readonly isOnCycle: (edge: Edge) => boolean;
  readonly labels: ReadonlyMap<Edge, string>;
  /** Leave out the edges that cut across the labelled loop. */
  readonly showsOnlyLoop: boolean;
}

function kindOf(path: readonly Edge[]): EdgeKind {
  const has = (kind: EdgeKind): boolean => path.some((edge) => edge.kind === kind);
  return (['provider', 'explicit', 'implicit', 'unknown'] as const).find(has) ?? 'structure';
}

/** The edges from one view node, each the shortest way to another through hidden nodes. */
function edgesFrom(
  from: string,
  members: readonly GraphNode[],
  { standIn, passesThrough, isOnCycle, labels }: Drawing,
): (ViewEdge & { isSide: boolean })[] {
  const arrivals = new Map<GraphNode, Edge | undefined>(members.map((node) => [node, undefined]));
  const found = new Map<string, ViewEdge & { isSide: boolean }>();
  for (const node of arrivals.keys()) {
    for (const edge of node.needs) {
      const to = standIn(edge.to);
      if (to === undefined) {
        if (!arrivals.has(edge.to) && passesThrough(edge.to)) arrivals.set(edge.to, edge);
        continue;
      }
      if (to === from && !(edge.from === edge.to && from === edge.to.id)) continue;
      const path = [];
      for (let step: Edge | undefined = edge; step; step = arrivals.get(step.from)) path.push(step);
      path.reverse();
      const kind = kindOf(path);
      const id = `${from}\n${to}\n${kind}`;
      const onCycle = path.every(isOnCycle);
      if (found.has(id) && (found.get(id)?.onCycle || !onCycle)) continue;
      const isSide =
        edge.to.kind === 'provider' || kind === 'provider' || path.some((step) => step.kind === 'structure');
      const label = path.length === 1 ? (labels.get(edge) ?? '') : '';
      found.set(id, {
        id,
        from,
        to,
        kind,
        label,
        onCycle,
        isSide,
        path: [...path.map((step) => step.from.id), edge.to.id],
        unconfirmed: path.some((step) => step.unconfirmed),
      });
    }
  }
  return [...found.values()];
}

/** Whether a longer way joins the ends of an edge. Inside a strong component none counts as implied. */
function impliedTest(edges: readonly ViewEdge[]): (edge: ViewEdge) => boolean {
  const graph = createGraph();
  for (const { from, to } of edges)
    connect(graph, addNode(graph, from, 'other', ''), addNode(graph, to, 'other', ''), 'unknown');
  const places = new Map<string, { bit: bigint; below: bigint; indirect: bigint }>();
  strongComponents(graph.nodes).forEach((component, i) => {
    const place = { bit: 1n << BigInt(i), below: 0n, indirect: 0n };
    for (const next of component.flatMap(({ needs }) => needs.flatMap(({ to }) => places.get(to.id) ?? []))) {
      place.indirect |= next.below;
      place.below |= next.below | next.bit;
    }
    for (const { id } of component) places.set(id, place);
  });
  return ({ from, to }) => ((places.get(from)?.indirect ?? 0n) & (places.get(to)?.bit ?? 0n)) !== 0n;
}

export function drawEdges(
  members: ReadonlyMap<string, readonly GraphNode[]>,
  drawing: Drawing,
): { edges: ViewEdge[]; implied: number } {
  const all = [...members].flatMap(([id, nodes]) => edgesFrom(id, nodes, drawing));
  const isImplied = impliedTest(all);
  const isCrowded = all.length > MOST_WITHOUT_REDUCTION;
  // A knot in which everything refers to everything is shown by its shortest loop.
  const isDense =
    all.length > 200 && all.length > 5 * members.size && all.filter(({ onCycle }) => onCycle).length > 200;
  const isWritten = ({ kind, isSide }: (typeof all)[number]): boolean => !isSide && (kind === 'explicit' || !isCrowded);
  const kept = all.filter(
    (edge) => edge.label || (edge.onCycle ? !isDense && !drawing.showsOnlyLoop : isWritten(edge) || !isImplied(edge)),
  );
  return { edges: kept, implied: all.length - kept.length };
}
