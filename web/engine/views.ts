import {
  canBeChosen,
  describeEdge,
  describeOrder,
  detailsOf,
  isChoosable,
  searchNodes,
  traceWait,
  viewsOf,
  type Analysis,
  type NodeDetails,
  type OrderReport,
  type StepReport,
  type Trace,
  type ViewRequest,
  type Views,
} from '../../analysis/index.js';
import { declarationOf, parseAddress, printAddress, vertexId } from '../../parser/index.js';
import type { Stages } from './stages.js';

const MOST_MATCHES = 12;

/** Narrows a search to what a picker will accept. */
export type SearchPurpose = 'find' | 'replace' | 'change';

export interface ViewQuestions {
  readonly views: (request: ViewRequest) => Views | undefined;
  readonly details: (id: string) => NodeDetails | undefined;
  readonly search: (query: string, purpose: SearchPurpose) => string[];
  readonly trace: (from: string, to: string) => Trace | undefined;
  readonly order: () => OrderReport | undefined;
  readonly steps: (path: readonly string[]) => StepReport[];
}

function search(analysis: Analysis, query: string, purpose: SearchPurpose): string[] {
  if (purpose === 'find') return searchNodes(analysis, query, MOST_MATCHES);
  const { subject } = analysis;
  const isInstance =
    query.includes('[') && subject.kind === 'configuration' && isChoosable(subject.steady, purpose, query);
  return isInstance ? [query] : searchNodes(analysis, query, MOST_MATCHES, (node) => canBeChosen(purpose, node));
}

/** An error's member, or a step of a chain, may name an instance or a destroy, which source has only the block of. */
function nearestDetails(analysis: Analysis, id: string): NodeDetails | undefined {
  const declared = printAddress(declarationOf(parseAddress(id)));
  return detailsOf(analysis, id) ?? detailsOf(analysis, declared) ?? detailsOf(analysis, vertexId(declared, 'expand'));
}

/** What the page asks the worker about the graph. `stages` changes with each update, so read it when asked. */
export function viewQuestions(stages: Readonly<Stages>): ViewQuestions {
  return {
    views: (request) => stages.base && stages.shown && viewsOf(stages.base, stages.shown, request),
    details: (id) => stages.shown && nearestDetails(stages.shown.analysis, id),
    search: (query, purpose) =>
      stages.shown && query.trim() ? search(stages.shown.analysis, query.trim(), purpose) : [],
    trace: (from, to) => stages.shown && traceWait(stages.shown.analysis, from, to),
    order: () => stages.shown && describeOrder(stages.shown.analysis),
    steps(path) {
      const analysis = stages.shown?.analysis;
      const edges = path
        .slice(1, 200)
        .flatMap((to, i) => analysis?.graph.byId.get(path[i] ?? '')?.needs.filter((edge) => edge.to.id === to) ?? []);
      return analysis ? edges.map((edge) => describeEdge(analysis, edge)) : [];
    },
  };
}
