import type { Summary } from '../../analysis/index.js';
import { useWorkspace } from './store.js';
import { showNode } from './view.js';

const { getState, setState } = useWorkspace;

export function showTimeline(): void {
  setState({ isTimelineShown: true, isMapShown: false, pane: 'graph' });
}

/** Goes back to the view, which then shows a selected node even if it would fold it away. */
export function hideTimeline(): void {
  const { selection } = getState();
  setState({ isTimelineShown: false });
  if (selection?.kind === 'node' && !selection.others) showNode(selection.id);
}

/** For new input: a run opens on its timeline, unless the graph has an error or a cycle to show. */
export function showTimelineIfFirst({ timeline, about, reported = [], cycles }: Summary): void {
  const isFirst = !!timeline && (!!about.noGraph || (!reported.length && !cycles.length));
  setState(isFirst ? { isTimelineShown: true, isMapShown: false } : { isTimelineShown: false });
}

// Only the graph can answer these, so the timeline makes way for them.
useWorkspace.subscribe(({ isTimelineShown, view, simulation, replace, change }, before) => {
  if (!isTimelineShown) return;
  const isAsked = (['chain', 'trace', 'focus'] as const).some((key) => view[key] && view[key] !== before.view[key]);
  const isEdited = simulation.length > before.simulation.length && !!simulation.at(-1)?.edits.length;
  const isChosen = replace.length + (change?.length ?? 0) > before.replace.length + (before.change?.length ?? 0);
  if (isAsked || isEdited || isChosen) setState({ isTimelineShown: false });
});
