// What the page asks about a graph, which stays in its worker.
import { declarationOf, parseAddress, printAddress, vertexId, type EdgeKind } from '../../parser/index.js';
import { describeEdge, type Analysis, type StepReport } from '../diagnosis/index.js';
import { canBeChosen, isChoosable } from '../impact/index.js';
import { detailsOf, searchNodes, type NodeDetails } from '../view/index.js';

const MOST_MATCHES = 12;
const MOST_STEPS = 200;

/** Narrows a search to what a picker will accept. */
export type SearchPurpose = 'find' | 'replace' | 'change';

export interface Matches {
  /** The best ones. */
  readonly ids: readonly string[];
  /** How many more there are. */
  readonly more: number;
}

function allMatches(analysis: Analysis, query: string, purpose: SearchPurpose): string[] {
  if (!query) return [];
  if (purpose === 'find') return searchNodes(analysis, query, Infinity);
  const { evaluated } = analysis.subject;
  const isInstance = query.includes('[') && evaluated && isChoosable(evaluated.steady, purpose, query);
  return isInstance ? [query] : searchNodes(analysis, query, Infinity, (node) => canBeChosen(purpose, node));
}

export function searchFor(analysis: Analysis, typed: string, purpose: SearchPurpose): Matches {
  const all = allMatches(analysis, typed.trim(), purpose);
  return { ids: all.slice(0, MOST_MATCHES), more: Math.max(0, all.length - MOST_MATCHES) };
}

/** An error's member, or a step of a chain, may name an instance or a destroy, which source has only the block of. */
export function nearestDetails(analysis: Analysis, id: string): NodeDetails | undefined {
  const declared = printAddress(declarationOf(parseAddress(id)));
  return detailsOf(analysis, id) ?? detailsOf(analysis, declared) ?? detailsOf(analysis, vertexId(declared, 'expand'));
}

/** The edges between neighbours in a list of node ids. Of parallel ones, only that of `kind`. */
export function stepsAlong(analysis: Analysis, path: readonly string[], kind?: EdgeKind): StepReport[] {
  const edges = path.slice(1, MOST_STEPS).flatMap((to, i) => {
    const parallel = analysis.graph.byId.get(path[i] ?? '')?.needs.filter((edge) => edge.to.id === to) ?? [];
    return parallel.find((edge) => edge.kind === kind) ?? parallel;
  });
  return edges.map((edge) => describeEdge(analysis, edge));
}
