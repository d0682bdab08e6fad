import { useEffect, type ReactNode } from 'react';
import { Dialog } from '../ui/index.js';
import { changeView, select, useWorkspace } from '../workspace/index.js';
import { focusEditor } from '../editor/index.js';

/** A shortcut without `run` presses the button that names it in `aria-keyshortcuts`. */
const SHORTCUTS: readonly { readonly key: string; readonly does: string; readonly run?: () => void }[] = [
  { key: '/', does: 'Find a node by its address', run: () => document.getElementById('find-node')?.focus() },
  { key: 'e', does: 'Go to the editor', run: focusEditor },
  { key: 'f', does: 'Fit the graph' },
  { key: '+', does: 'Zoom in' },
  { key: '-', does: 'Zoom out' },
  { key: 'l', does: 'Lay the graph out again' },
  {
    key: 'g',
    does: 'Switch between the loop and the whole graph',
    run: () => changeView({ whole: !useWorkspace.getState().view.whole, focus: undefined }),
  },
  {
    key: 'v',
    does: 'Show or hide locals, variables and outputs',
    run: () => changeView({ values: !useWorkspace.getState().view.values }),
  },
  { key: 's', does: 'Make a link' },
  { key: 'u', does: 'Take back the last step' },
  { key: 'Escape', does: 'Clear the selection', run: () => select(undefined) },
  { key: '?', does: 'Show this list' },
];

function onKeyDown(event: KeyboardEvent): void {
  const shortcut = SHORTCUTS.find(({ key }) => key === event.key);
  const isTyping =
    event.target instanceof Element && event.target.closest('input, select, textarea, [contenteditable], dialog');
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
