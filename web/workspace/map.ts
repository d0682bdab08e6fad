import { useWorkspace } from './store.js';
import { showNode } from './view.js';

export function showMap(): void {
  useWorkspace.setState({ isMapShown: true, isTimelineShown: false, pane: 'graph' });
}

/** Goes back to the view, which then shows a selected node even if it would fold it away. */
export function hideMap(): void {
  const { selection } = useWorkspace.getState();
  useWorkspace.setState({ isMapShown: false });
  if (selection?.kind === 'node' && !selection.others) showNode(selection.id);
}
