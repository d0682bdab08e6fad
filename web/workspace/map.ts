import { useWorkspace } from './store.js';

/** Puts the map in the place of the view or, with `false`, the view back. */
export function showMap(isMapShown = true): void {
  useWorkspace.setState({ isMapShown, pane: 'graph' });
}
