import { useEffect } from 'react';
import { enterPane, focusPane, type Pane } from '../workspace/index.js';

const ORDER: readonly Pane[] = ['source', 'graph', 'diagnosis'];

export function focusNextPane(step: 1 | -1): void {
  const current = document.activeElement?.closest<HTMLElement>('[data-pane]')?.dataset.pane;
  focusPane(ORDER.at((ORDER.findIndex((pane) => pane === current) + step) % ORDER.length) ?? 'source');
}

/** When the element with the focus goes away, the focus stays in its pane, and does not fall back to the page's top. */
export function useKeptFocus(): void {
  useEffect(() => {
    let last: { readonly element: Element; readonly pane: Element | null } | undefined;
    const remember = ({ target }: Event): void => {
      last = target instanceof Element ? { element: target, pane: target.closest('[data-pane]') } : undefined;
    };
    const rescue = (): void => {
      if (!last || last.element.isConnected || document.activeElement !== document.body) return;
      // Keys that were meant for a button must not land in the editor.
      enterPane(
        last.pane?.querySelector('[data-pane-focus]') ? last.pane : document.querySelector('[data-pane="diagnosis"]'),
      );
      last = undefined;
    };
    const watching = new MutationObserver(rescue);
    watching.observe(document.body, { childList: true, subtree: true });
    addEventListener('focusin', remember);
    return () => {
      watching.disconnect();
      removeEventListener('focusin', remember);
    };
  }, []);
}
