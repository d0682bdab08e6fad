import { collapsePane } from './pane-sizes.js';
import { useWorkspace, type Pane } from './store.js';

/** On a phone, switches to a pane's tab. Where the panes stand side by side, nothing moves. */
export function turnTo(pane: Pane): void {
  useWorkspace.setState({ pane });
}

/** Also reopens a pane that is collapsed. */
export function showPane(pane: Pane): void {
  if (pane !== 'graph') collapsePane(pane, false);
  turnTo(pane);
}

export function enterPane(pane: Element | null): void {
  pane?.querySelector<HTMLElement>('[data-pane-focus], [contenteditable]')?.focus({ preventScroll: true });
}

export function focusPane(pane: Pane): void {
  showPane(pane);
  // A pane that was hidden takes the focus only once it is drawn.
  requestAnimationFrame(() => enterPane(document.querySelector(`[data-pane="${pane}"]`)));
}
