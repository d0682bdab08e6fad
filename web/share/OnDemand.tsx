import type { ReactNode } from 'react';
import { useOnDemand } from '../workspace/index.js';

const load = (): Promise<typeof import('./ShareDialog.js')> => import('./ShareDialog.js');

/** The dialog, which is no part of the page's first load. */
export function ShareDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const loaded = useOnDemand(load, true);
  return loaded && <loaded.ShareDialog onClose={onClose} />;
}
