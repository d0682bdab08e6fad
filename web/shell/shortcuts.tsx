import { useEffect, type ReactNode } from 'react';
import { hasText } from '../../analysis/workbench/index.js';
import { focusDetails } from '../diagnosis/index.js';
import { Dialog, toggleWholeAddresses } from '../ui/index.js';
import { changeView, enterPane, focusPane, select, showAnswer, useWorkspace } from '../workspace/index.js';
import { focusNextPane } from './focus.js';

/** A shortcut without `run` presses the button that names it in `aria-keyshortcuts`. */
const SHORTCUTS: readonly { readonly key: string; readonly does: string; readonly run?: () => void }[] = [
  { key: '/', does: 'Find a node by its address', run: () => document.getElementById('find-node')?.focus() },
  { key: 'e', does: 'Go to the editor', run: () => focusPane('source') },
  { key: 'p', does: 'Go to the picture', run: () => focusPane('graph') },
  { key: 'd', does: 'Go to the diagnosis', run: () => focusPane('diagnosis') },
  { key: 'a', does: 'Go to the buttons of what is selected. Escape leads back to the picture.', run: focusDetails },
  { key: 'F6', does: 'Go to the next pane, also from the editor' },
  { key: '← ↑ → ↓', does: 'In the picture: pan' },
  { key: 'j k n', does: 'In the picture: step to a dependency, to a dependent, or to the next of those' },
  { key: 'Shift', does: 'Add to the selection: with a click, a drag or a step, or with ↵ on an address or a match' },
  { key: 'm', does: 'Move or rename what is selected' },
  { key: '↵', does: 'In the picture: open the selected group' },
  { key: 'f', does: 'Fit the graph' },
  { key: '+', does: 'Zoom in' },
  { key: '-', does: 'Zoom out' },

  {
    key: 'g',
    does: 'Switch between the loop and the whole graph',
    run: () => showAnswer({ whole: !useWorkspace.getState().view.whole }),
  },
  {
    key: 'v',
    does: 'Show or hide locals, variables and outputs',
    run: () => changeView({ values: !useWorkspace.getState().view.values }),
  },
  { key: 'w', does: 'Show whole addresses in the diagnosis, or short names', run: toggleWholeAddresses },
  { key: 's', does: 'Make a link' },
  { key: 'u', does: 'Take back the last step' },
  { key: 'Escape', does: 'Clear the selection', run: () => select(undefined) },
  { key: '?', does: 'Show this list' },
];

function onKeyDown(event: KeyboardEvent): void {
  if (event.key === 'F6') {
    event.preventDefault();
    return focusNextPane(event.shiftKey ? -1 : 1);
  }
  const shortcut = SHORTCUTS.find(({ key }) => key === event.key);
  const isTyping =
    event.target instanceof Element && event.target.closest('input, select, textarea, [contenteditable], dialog');
  // The paste that follows this key then lands in the editor.
  if (!isTyping && event.key === 'v' && (event.ctrlKey || event.metaKey) && !hasText(useWorkspace.getState()))
    return enterPane(document.querySelector('[data-pane="source"]'));
  if (!shortcut || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (shortcut.run) shortcut.run();
  else document.querySelector<HTMLElement>(`[aria-keyshortcuts="${shortcut.key}"]`)?.click();
}

export function useShortcuts(): void {
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
}

export function ShortcutList({ onClose }: { readonly onClose: () => void }): ReactNode {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl className="shortcuts">
        {SHORTCUTS.map(({ key, does }) => (
          <div key={key}>
            <dt>
              <kbd>{key}</kbd>
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
      <p className="soft small">They work outside the editor and other fields. Tab leaves the editor.</p>
    </Dialog>
  );
}
