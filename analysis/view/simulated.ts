import { hasType, type Edge, type Graph, type GraphNode } from '../../parser/index.js';
import type { Analysis } from '../diagnosis/index.js';
import { compareViews, sideOf } from './compare.js';
import { compareMoved } from './compare-moved.js';
import { hasPath } from './edges.js';
import { withFilters } from './filters.js';
import { traceChain } from './inspect.js';
import { otherRootsOf } from './leaving.js';
import { missingWaits, type MissingWait } from './missing-edges.js';
import { areFew, type Graphs, type MovedNodes } from './moved.js';
import { projectionOf, projectView } from './project.js';
import { MOST_LOOP_NODES } from './excerpt.js';
import type { Facts } from './states.js';
import type { Chain, View, ViewOptions } from './view.js';
import { withTies } from './waits-chain.js';

const MOST_ADDED = 30;
const MOST_CUTS = 6;
const MOST_MENDED = 3;

/** What the user has asked to see. */
export interface ViewRequest extends Omit<ViewOptions, 'cycle' | 'around' | 'impact'> {
  /** The whole graph, even when there is a cycle or an impact to show. */
  readonly whole?: boolean | undefined;
  /** A member of the cycle to show. */
  readonly cycleMember?: string | undefined;
  /** Why one node waits for another. */
  readonly trace?: { readonly from: string; readonly to: string } | undefined;
}

export interface Views {
  /** During a simulation, both sides in one. */
  readonly changes: View;
  /** Not where something moves: see `viewBeforeMoves`. */
  readonly before?: View;
  readonly after?: View;
}

export interface Diagnosed {
  readonly analysis: Analysis;
  readonly summary: Facts;
  /** Set on a simulation that moves something. */
  readonly moved?: MovedNodes | undefined;
}

const lacks = (graph: Graph, { from, to, kind }: Edge): boolean => !hasPath(graph, { path: [from.id, to.id], kind });

function cycleToShow({ cycles }: Analysis, { whole, cycleMember = '' }: ViewRequest): number | undefined {
  const chosen = cycles.findIndex(({ loop, members }) => loop.length && members.includes(cycleMember));
  const index = chosen < 0 ? cycles.findIndex(({ loop }) => loop.length) : chosen;
  return whole || index < 0 ? undefined : index;
}

/** A chain gives way while something outside it is chosen. */
function chainToShow(
  { analysis, summary }: Diagnosed,
  { trace, chain, pinned = [], chosenEdge = [] }: ViewRequest,
): Chain | undefined {
  const asked = trace
    ? traceChain(analysis, trace.from, trace.to)
    : chain && withTies(chain, analysis.graph, summary.findings);
  const chosen = [...pinned, ...chosenEdge.slice(0, 1), ...chosenEdge.slice(-1)];
  return asked && chosen.every((id) => asked.ids.includes(id)) ? asked : undefined;
}

/** The ends of the first few missing edges that the simulation adds, which a fold would hide. */
function mendedEnds(base: Diagnosed, shown: Diagnosed): string[] {
  const keyOf = ({ from, to }: MissingWait): string => `${from}\n${to}`;
  const left = new Set(missingWaits(shown.summary.findings).map(keyOf));
  const mended = missingWaits(base.summary.findings).filter((wait) => !left.has(keyOf(wait)));
  return mended.slice(0, MOST_MENDED).flatMap(({ from, to }) => [from, to]);
}

/** The first few nodes that are new, or have a new address. The variables and outputs of a move would only hide it. */
function arrivalsIn({ before, after }: Graphs, moved: MovedNodes | undefined, options: ViewOptions): string[] {
  const idsOf = (nodes: readonly GraphNode[]): string[] => nodes.slice(0, MOST_ADDED).map(({ id }) => id);
  const added = after.nodes.filter(({ id, kind }) => !before.byId.has(id) && kind !== 'provider');
  if (!moved) return idsOf(added);
  // A module call that moves as a whole may stay folded.
  const objects = added.filter(({ kind, module }) => hasType(kind) && !moved.oldIds.has(module));
  return idsOf(areFew(objects, options) ? objects : objects.filter(({ id }) => !moved.oldIds.has(id)));
}

/** The same place before and after: the loop that was cut, with what the simulation adds. */
function compared(base: Diagnosed, shown: Diagnosed, request: ViewRequest, options: ViewOptions): Views {
  const graphs = { before: base.analysis.graph, after: shown.analysis.graph };
  const { moved } = shown;
  const added = arrivalsIn(graphs, moved, options);
  const left = cycleToShow(shown.analysis, request);
  const loops = [base.analysis.cycles[options.cycle ?? 0], shown.analysis.cycles[left ?? -1]].flatMap(
    (cycle) => cycle?.loop.slice(0, MOST_LOOP_NODES).map(({ from }) => from.id) ?? [],
  );
  // Stacked steps also cut other loops than the one on screen, and a folded module would hide a cut.
  const cutEnds = base.analysis.cycles
    .flatMap(({ loop }) => loop)
    .filter((edge) => lacks(graphs.after, edge))
    .slice(0, MOST_CUTS)
    .flatMap(({ from, to }) => [from.id, to.id]);
  const newlyNeeded = loops
    .flatMap((id) => graphs.after.byId.get(id)?.needs.filter((edge) => lacks(graphs.before, edge)) ?? [])
    .slice(0, MOST_ADDED)
    .map(({ to }) => to.id);
  const hasQuestion = !!(options.chain ?? options.focus);
  const changed = [...cutEnds, ...mendedEnds(base, shown), ...loops, ...added];
  const pinned = [...(options.pinned ?? []), ...(hasQuestion ? [] : changed)];
  const around = options.cycle === undefined ? undefined : [...new Set([...loops, ...added, ...newlyNeeded])];
  const projection = projectionOf(shown.analysis, shown.summary, { ...options, cycle: left, around, pinned });
  const after = projection.view;
  // Whatever is drawn after is drawn before too, where it has a timing of its own.
  const kept = after.nodes.map(({ id }) => id);
  const roots = moved && !hasQuestion ? otherRootsOf(graphs.before, moved, options) : [];
  const leaving = roots.flatMap(({ objects, isOpen }) => (isOpen ? objects.map(({ id }) => id) : []));
  const before = projectView(base.analysis, base.summary, { ...options, pinned: [...pinned, ...kept, ...leaving] });
  if (moved) return compareMoved(before, projection, graphs, moved, roots);
  const changes = compareViews(before, after, graphs);
  return { changes, before: sideOf(changes, before, 'added'), after: sideOf(changes, after, 'removed') };
}

export function optionsFor(base: Diagnosed, shown: Diagnosed, request: ViewRequest): ViewOptions {
  return {
    ...request,
    chain: chainToShow(shown, request),
    cycle: cycleToShow(base.analysis, request),
    impact: !request.whole && request.cycleMember === undefined,
  };
}

/** The graph opens on the answer: an impact or a loop, if there is one. `shown` is `base` unless a fix is simulated. */
export function viewsOf(base: Diagnosed, shown: Diagnosed, request: ViewRequest): Views {
  const options = optionsFor(base, shown, request);
  const run = shown.analysis.subject.applied?.run;
  if (run !== undefined) {
    const view = projectView(shown.analysis, shown.summary, { ...options, cycle: undefined });
    return {
      changes: view.excerpt === 'whole' ? { ...view, title: withFilters(`What run ${run + 1} does`, options) } : view,
    };
  }
  return shown === base
    ? { changes: projectView(base.analysis, base.summary, options) }
    : compared(base, shown, request, options);
}

/** A moved box has another place on each side, so the side before a move is a picture of its own. */
export function viewBeforeMoves(base: Diagnosed, request: ViewRequest): Views {
  const { changes } = viewsOf(base, base, request);
  return { changes, before: changes, after: changes };
}
