import {
  hasType,
  parseAddress,
  isWithinModule,
  shortestPath,
  vertexId,
  type Edge,
  type GraphNode,
  type ModuleSource,
  type NodeKind,
} from '../../parser/index.js';
import { describeEdge, hasInstances, placeOf, type Analysis, type Place, type StepReport } from '../diagnosis/index.js';
import { canBeChosen } from '../impact/index.js';
import { writtenName } from './labels.js';
import { isObject, nodeNamed } from './excerpt.js';
import type { Chain } from './view.js';

export interface NodeDetails {
  readonly id: string;
  readonly kind: NodeKind;
  readonly missing: GraphNode['missing'];
  readonly location: Place | undefined;
  readonly needs: readonly StepReport[];
  readonly neededBy: readonly StepReport[];
  /** Edges beyond those listed. */
  readonly more: number;
  /** For a module call whose source is missing: what it asks for. */
  readonly source: ModuleSource | undefined;
  /** Whether `--change` takes it. */
  readonly canChange: boolean;
  readonly hasInstances: boolean;
}

const MOST_LISTED = 100;
const MOST_STEPS = 1000;

/** A node, or a whole module by its path: then its edges are those that cross its border. */
export function detailsOf(analysis: Analysis, id: string): NodeDetails | undefined {
  const { graph } = analysis;
  const { evaluated } = analysis.subject;
  const own = graph.byId.get(id) ?? (hasType(parseAddress(id).kind) ? nodeNamed(graph, id) : undefined);
  const nodes = new Set(own ? [own] : graph.nodes.filter(({ module }) => id && isWithinModule(module, id)));
  const first = own ?? [...nodes].find(({ role }) => role === 'expand') ?? [...nodes][0];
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
    id: own?.id ?? id,
    kind: own?.kind ?? 'module',
    missing: own?.missing,
    location: placeOf(analysis, first.span),
    source: own?.missing === 'source' ? evaluated?.configuration.scopes.get(id)?.caller?.asked : undefined,
    canChange: !!evaluated && !!own && canBeChosen('change', own),
    hasInstances: hasInstances(analysis, first),
    needs: list(needs),
    neededBy: list(neededBy),
    more: Math.max(0, needs.length - MOST_LISTED) + Math.max(0, neededBy.length - MOST_LISTED),
  };
}

/** Addresses that hold every word of the query, objects and short ones first. */
export function searchNodes(
  { graph }: Analysis,
  query: string,
  most: number,
  accepts?: (node: GraphNode) => boolean,
): string[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const rank = (node: GraphNode): number =>
    node.id.length + (node.id === query ? -2000 : isObject(node) || node.kind === 'module' ? 0 : 1000);
  const matches = (accepts ? graph.nodes.filter(accepts) : graph.nodes).filter(
    ({ id, role }) => role !== 'close' && role !== 'report' && words.every((word) => id.toLowerCase().includes(word)),
  );
  return matches
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, most)
    .map(({ id, kind, module }) => (kind === 'module' ? module : id));
}

/** The shortest way by which one node waits for another. Either may be a module's path. */
function waitPath({ graph: { byId } }: Analysis, from: string, to: string): Edge[] | undefined {
  const start = byId.get(from) ?? byId.get(vertexId(from, 'close'));
  const isGoal = byId.has(to)
    ? ({ id }: GraphNode) => id === to
    : ({ module }: GraphNode) => isWithinModule(module, to);
  return start && shortestPath(start, isGoal);
}

export interface Trace {
  /** Undefined if the first does not wait for the second. */
  readonly steps: readonly StepReport[] | undefined;
  /** Whether it is instead the second that waits for the first. */
  readonly isReversed: boolean;
}

/** Why `from` waits for `to`, step by step. */
export function traceWait(analysis: Analysis, from: string, to: string): Trace {
  const path = waitPath(analysis, from, to);
  return {
    steps: path?.slice(0, MOST_STEPS).map((edge) => describeEdge(analysis, edge)),
    isReversed: !path && !!waitPath(analysis, to, from),
  };
}

export function traceChain(analysis: Analysis, from: string, to: string): Chain | undefined {
  const path = waitPath(analysis, from, to);
  if (!path?.[0]) return undefined;
  const title = `Why \`${writtenName(from)}\` waits for \`${writtenName(to)}\``;
  return { title, ids: [path[0].from.id, ...path.map((edge) => edge.to.id)], isNumbered: true };
}
