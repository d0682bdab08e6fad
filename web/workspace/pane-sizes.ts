import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type SidePane = 'source' | 'diagnosis';

/** Shares of the window's width, in per cent. */
export const SHARE = { least: 14, most: 45 };
export const USUAL_SHARES: Readonly<Record<SidePane, number>> = { source: 23, diagnosis: 25 };

interface PaneSizes {
  readonly shares: Readonly<Record<SidePane, number>>;
  readonly collapsed: Readonly<Partial<Record<SidePane, boolean>>>;
}

export const usePaneSizes = create<PaneSizes>()(
  persist(() => ({ shares: USUAL_SHARES, collapsed: {} }), { name: 'unknot.panes' }),
);

function change(sizes: Partial<PaneSizes>): void {
  try {
    usePaneSizes.setState(sizes);
  } catch {
    // Storage is full or closed. The sizes then last while the page does.
  }
}

export function collapsePane(pane: SidePane, isCollapsed: boolean): void {
  change({ collapsed: { ...usePaneSizes.getState().collapsed, [pane]: isCollapsed } });
}

/** Dragging well past the least share collapses the pane. */
export function resizePane(pane: SidePane, share: number): void {
  collapsePane(pane, share < SHARE.least / 2);
  change({ shares: { ...usePaneSizes.getState().shares, [pane]: Math.max(SHARE.least, Math.min(SHARE.most, share)) } });
}
