// What the page asks about a graph, which stays in its worker.
import { declarationOf, parseAddress, printAddress, vertexId, type EdgeKind } from '../../parser/index.js';
import { describeEdge, type Analysis, type StepReport } from '../diagnosis/index.js';
import { canBeChosen, isChoosable } from '../impact/index.js';
import { detailsOf, searchNodes, type NodeDetails } from '../view/index.js';

const MOST_MATCHES = 12;
const MOST_STEPS = 200;

/** Narrows a search to what a picker will accept. */
export type SearchPurpose = 'find' | 'replace' | 'change';

export function searchFor(analysis: Analysis, typed: string, purpose: SearchPurpose): string[] {
  const query = typed.trim();
  if (!query) return [];
  if (purpose === 'find') return searchNodes(analysis, query, MOST_MATCHES);
  const { evaluated } = analysis.subject;
  const isInstance = query.includes('[') && evaluated && isChoosable(evaluated.steady, purpose, query);
  return isInstance ? [query] : searchNodes(analysis, query, MOST_MATCHES, (node) => canBeChosen(purpose, node));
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
