import { create } from 'zustand';
import type { MoveRequest, RefusedMove } from '../../analysis/index.js';
import { useWorkspace } from './store.js';

/** What the dialog opens with. */
export interface MoveWish {
  readonly ids: readonly string[];
  /** A move that was tried without the dialog, as by a drag, and refused. */
  readonly tried?: { readonly request: MoveRequest; readonly refused: RefusedMove };
}

export const useMoveDialog = create<{ readonly wish?: MoveWish | undefined }>(() => ({}));

export function openMoveDialog(wish: MoveWish): void {
  useMoveDialog.setState({ wish });
}

export function closeMoveDialog(): void {
  useMoveDialog.setState({ wish: undefined });
}

// Its addresses belong to the root that was on show.
useWorkspace.subscribe(({ opening }, before) => {
  if (opening !== before.opening) closeMoveDialog();
});
