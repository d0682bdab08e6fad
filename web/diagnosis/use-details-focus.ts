import { useEffect, type RefObject } from 'react';
import { create } from 'zustand';
import { showPane, useWorkspace, type WorkspaceState } from '../workspace/index.js';

type Selection = WorkspaceState['selection'];

/** The selection whose buttons were asked for. The key may come before the worker has described it. */
const useAsked = create<{ readonly selection?: Selection }>(() => ({}));

export function focusDetails(): void {
  const { selection } = useWorkspace.getState();
  if (!selection || selection.kind === 'cycle') return;
  showPane('diagnosis');
  useAsked.setState({ selection });
}

/** `shown` is the selection that `details` describes by now. */
export function useDetailsFocus(details: RefObject<HTMLElement | null>, shown: Selection): void {
  const asked = useAsked((state) => state.selection);
  useEffect(() => {
    if (!asked || asked !== shown) return;
    details.current?.querySelector<HTMLElement>('.actions button')?.focus();
    useAsked.setState({ selection: undefined });
  }, [details, asked, shown]);

  // The details take room from the report, and must not take that of what was just chosen there.
  useEffect(() => {
    if (shown) document.querySelector('.report :focus')?.scrollIntoView({ block: 'nearest' });
  }, [shown]);
}
