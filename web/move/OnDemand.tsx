import type { ReactNode } from 'react';
import { useMoveDialog, useOnDemand, useWorkspace } from '../workspace/index.js';

const load = (): Promise<typeof import('./MoveDialog.js')> => import('./MoveDialog.js');

/** The dialog, while it is asked for. It loads with the first selection, so that no key is typed before it is there. */
export function MoveDialog(): ReactNode {
  const wish = useMoveDialog((state) => state.wish);
  const hasSelection = useWorkspace(({ selection }) => selection?.kind === 'node');
  const loaded = useOnDemand(load, hasSelection || !!wish);
  return wish && loaded && <loaded.MoveDialog key={wish.ids.join()} wish={wish} />;
}
