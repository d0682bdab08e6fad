import type { Edge } from '../../parser/index.js';
import { compareViews, projectView, type View } from '../../analysis/index.js';
import type { ViewState } from '../workspace/index.js';
import type { Stage } from './stages.js';

const MOST_ADDED = 30;

function cycleToShow({ analysis: { cycles } }: Stage, { whole, cycleMember = '' }: ViewState): number | undefined {
  const chosen = cycles.findIndex(({ loop, members }) => loop.length && members.includes(cycleMember));
  const index = chosen < 0 ? cycles.findIndex(({ loop }) => loop.length) : chosen;
  return whole || index < 0 ? undefined : index;
}

/** The graph opens on the answer: a loop if there is one. A simulation shows that same place before and after. */
export function viewOf(base: Stage, shown: Stage, state: ViewState): View {
  const cycle = cycleToShow(base, state);
  const before = projectView(base.analysis, base.summary, { ...state, cycle });
  if (shown === base) return before;
  const graphs = { before: base.analysis.graph, after: shown.analysis.graph };
  const added = graphs.after.nodes
    .filter(({ id, kind }) => !graphs.before.byId.has(id) && kind !== 'provider')
    .slice(0, MOST_ADDED)
    .map(({ id }) => id);
  const left = cycleToShow(shown, state);
  const loops = [base.analysis.cycles[cycle ?? -1], shown.analysis.cycles[left ?? -1]].flatMap(
    (each) => each?.loop.slice(0, 40).map(({ from }) => from.id) ?? [],
  );
  const isNewEdge = ({ from, to }: Edge): boolean =>
    !graphs.before.byId.get(from.id)?.needs.some((edge) => edge.to.id === to.id);
  const newlyNeeded = loops
    .flatMap((id) => graphs.after.byId.get(id)?.needs.filter(isNewEdge) ?? [])
    .slice(0, MOST_ADDED)
    .map(({ to }) => to.id);
  const after = projectView(shown.analysis, shown.summary, {
    ...state,
    cycle: left,
    around: cycle === undefined ? undefined : [...new Set([...loops, ...added, ...newlyNeeded])],
    pinned: [...(state.pinned ?? []), ...added],
  });
  return compareViews(before, after, graphs);
}
