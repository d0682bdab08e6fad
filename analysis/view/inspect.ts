import { shortestPath, type Edge, type GraphNode, type NodeKind } from '../../parser/index.js';
import { describeEdge, placeOf, type Analysis, type Place, type StepReport } from '../diagnosis/index.js';
import { isObject } from './scope.js';

export interface NodeDetails {
  readonly id: string;
  readonly kind: NodeKind;
  readonly missing: GraphNode['missing'];
  readonly location: Place | undefined;
  readonly needs: readonly StepReport[];
  readonly neededBy: readonly StepReport[];
  /** Edges beyond those listed. */
  readonly more: number;
}

const MOST_LISTED = 100;

/** A node, or a whole module by its path: then its edges are those that cross its border. */
export function detailsOf(analysis: Analysis, id: string): NodeDetails | undefined {
  const { graph } = analysis;
  const own = graph.byId.get(id);
  const nodes = new Set(own ? [own] : graph.nodes.filter(({ module }) => module === id || module.startsWith(`${id}.`)));
  const first = own ?? graph.byId.get(`${id} (expand)`) ?? [...nodes][0];
  if (!first) return undefined;
  const isWorthListing = ({ from, to, kind }: Edge): boolean =>
    own
      ? kind !== 'structure' || own.kind === 'module'
      : !(nodes.has(from) && nodes.has(to)) && kind !== 'provider' && kind !== 'structure';
  const [needs = [], neededBy = []] = (['needs', 'neededBy'] as const).map((direction) =>
    [...nodes].flatMap((node) => node[direction]).filter(isWorthListing),
  );
  const list = (edges: readonly Edge[]): StepReport[] =>
    edges.slice(0, MOST_LISTED).map((edge) => describeEdge(analysis, edge));
  return {
    id,
    kind: own?.kind ?? 'module',
    missing: own?.missing,
    location: placeOf(analysis, first.span),
    needs: list(needs),
    neededBy: list(neededBy),
    more: Math.max(0, needs.length - MOST_LISTED) + Math.max(0, neededBy.length - MOST_LISTED),
  };
}

/** Addresses that hold every word of the query, objects and short ones first. */
export function searchNodes({ graph }: Analysis, query: string, most: number): string[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const rank = (node: GraphNode): number =>
    node.id.length + (node.id === query ? -2000 : isObject(node) || node.kind === 'module' ? 0 : 1000);
  const matches = graph.nodes.filter(
    ({ id }) => !/ \((close|report)\)$/.test(id) && words.every((word) => id.toLowerCase().includes(word)),
  );
  return matches
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, most)
    .map(({ id, kind, module }) => (kind === 'module' ? module : id));
}

/** Why `from` waits for `to`: the shortest path, step by step. Either may be a module's path. */
export function traceWait(analysis: Analysis, from: string, to: string): StepReport[] | undefined {
  const { byId } = analysis.graph;
  const start = byId.get(from) ?? byId.get(`${from} (close)`);
  const path = start && shortestPath(start, ({ id }) => id === to || (!byId.has(to) && id.startsWith(`${to}.`)));
  return path?.slice(0, 1000).map((edge) => describeEdge(analysis, edge));
}
