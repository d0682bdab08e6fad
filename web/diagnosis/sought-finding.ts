// The finding that a link elsewhere in the pane leads to.
import { useEffect, type RefObject } from 'react';
import { create } from 'zustand';
import type { FindingEntry, FindingReport } from '../../analysis/index.js';

const useSought = create<{ readonly id?: string; readonly isPending?: boolean }>(() => ({}));

export const seekFinding = (id: string): void => useSought.setState({ id, isPending: true });

/** Its place among the entries, so that the list can show that many. */
export function useSoughtIndex(entries: readonly FindingEntry[]): number {
  return useSought(({ id }) => (id ? entries.findIndex(({ members }) => members.some((each) => each.id === id)) : -1));
}

export function useFocusWhenSought(members: readonly FindingReport[], element: RefObject<HTMLElement | null>): void {
  const isDue = useSought(({ id, isPending }) => !!isPending && members.some((each) => each.id === id));
  useEffect(() => {
    if (!isDue) return;
    element.current?.scrollIntoView({ block: 'start' });
    element.current?.querySelector('button')?.focus({ preventScroll: true });
    useSought.setState({ isPending: false });
  }, [isDue, element]);
}
