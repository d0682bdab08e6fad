import type { Edge, Graph } from '../../parser/index.js';
import { compareViews, projectView, type View } from '../../analysis/index.js';
import type { ViewState } from '../workspace/index.js';
import type { Stage } from './stages.js';

const MOST_ADDED = 30;
const MOST_CUTS = 6;

const lacks = ({ byId }: Graph, { from, to }: Edge): boolean =>
  !byId.get(from.id)?.needs.some((edge) => edge.to.id === to.id);

function cycleToShow({ analysis: { cycles } }: Stage, { whole, cycleMember = '' }: ViewState): number | undefined {
  const chosen = cycles.findIndex(({ loop, members }) => loop.length && members.includes(cycleMember));
  const index = chosen < 0 ? cycles.findIndex(({ loop }) => loop.length) : chosen;
  return whole || index < 0 ? undefined : index;
}

/** The graph opens on the answer: a loop if there is one. A simulation shows that same place before and after. */
export function viewOf(base: Stage, shown: Stage, state: ViewState): View {
  const cycle = cycleToShow(base, state);
  if (shown === base) return projectView(base.analysis, base.summary, { ...state, cycle });
  const graphs = { before: base.analysis.graph, after: shown.analysis.graph };
  const added = graphs.after.nodes
    .filter(({ id, kind }) => !graphs.before.byId.has(id) && kind !== 'provider')
    .slice(0, MOST_ADDED)
    .map(({ id }) => id);
  const left = cycleToShow(shown, state);
  const loops = [base.analysis.cycles[cycle ?? 0], shown.analysis.cycles[left ?? -1]].flatMap(
    (each) => each?.loop.slice(0, 40).map(({ from }) => from.id) ?? [],
  );
  const isNewEdge = (edge: Edge): boolean => lacks(graphs.before, edge);
  // Stacked steps also cut other loops than the one on screen, and a folded module would hide a cut.
  const cutEnds = base.analysis.cycles
    .flatMap(({ loop }) => loop)
    .filter((edge) => lacks(graphs.after, edge))
    .slice(0, MOST_CUTS)
    .flatMap(({ from, to }) => [from.id, to.id]);
  const pinned = [...(state.pinned ?? []), ...cutEnds];
  const before = projectView(base.analysis, base.summary, { ...state, cycle, pinned });
  const newlyNeeded = loops
    .flatMap((id) => graphs.after.byId.get(id)?.needs.filter(isNewEdge) ?? [])
    .slice(0, MOST_ADDED)
    .map(({ to }) => to.id);
  const after = projectView(shown.analysis, shown.summary, {
    ...state,
    cycle: left,
    around: cycle === undefined ? undefined : [...new Set([...loops, ...added, ...newlyNeeded])],
    pinned: [...pinned, ...loops, ...added],
  });
  return compareViews(before, after, graphs);
}
