import { useEffect, useState } from 'react';
import { notify } from './store.js';

const FAILED = 'A part of Unknot did not load. Check the connection, and reload the page.';

/** A module, once it has been needed and has loaded. Suspense would hold it back for a moment after it has come. */
export function useOnDemand<Module>(load: () => Promise<Module>, isNeeded: boolean): Module | undefined {
  const [loaded, setLoaded] = useState<Module>();
  useEffect(() => {
    if (isNeeded) load().then(setLoaded, () => notify('input', { tone: 'bad', text: FAILED }));
  }, [load, isNeeded]);
  return loaded;
}
