import type { ReactNode } from 'react';
import { selectedIds } from '../../analysis/sharing/index.js';
import { once } from '../ui/index.js';
import { openMoveDialog, useWorkspace } from '../workspace/index.js';

const open = (): void => openMoveDialog({ ids: selectedIds(useWorkspace.getState().selection) });

/** For what is selected. The page has one at a time. */
export function MoveButton({ className = 'button' }: { readonly className?: string }): ReactNode {
  return (
    <button
      className={className}
      title="To a new name, a module or another root (m)"
      aria-haspopup="dialog"
      aria-keyshortcuts="m"
      onClick={once(open)}
    >
      Move
    </button>
  );
}
