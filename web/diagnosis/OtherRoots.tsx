import { useEffect, useState, type ReactNode } from 'react';
import { ALL_ROOTS } from '../../analysis/index.js';
import { ask, useDiagnosed, useEngine, useHasSeveralRoots } from '../engine/index.js';
import { chooseRoot } from '../workspace/index.js';

/** The picture is asked for first, and a burst of typing asks once. */
const DELAY = 400;

const NAMES: Readonly<Record<string, string>> = { '.': 'Top folder', [ALL_ROOTS]: 'Between the units' };

/** A green status for one root must not pass for the whole folder. */
export function OtherRoots(): ReactNode {
  const opening = useEngine((state) => state.opening);
  const revision = useDiagnosed((diagnosed) => diagnosed.revision);
  const [found, setFound] = useState<{ opening: number; roots: readonly string[] }>();
  const hasOthers = useHasSeveralRoots();
  useEffect(() => {
    let isCurrent = hasOthers;
    const look = async (): Promise<void> => {
      const roots = isCurrent ? await ask(async (api) => api.otherRootsWithCycles()) : undefined;
      if (isCurrent) setFound({ opening, roots: roots ?? [] });
    };
    const timer = setTimeout(() => void look(), DELAY);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [opening, revision, hasOthers]);
  if (!hasOthers || found?.opening !== opening || !found.roots.length) return null;
  return (
    <div className="section">
      <p className="callout bad row">
        {found.roots.length > 1 ? 'Other roots have cycles:' : 'Another root has a cycle:'}
        {found.roots.map((root) => (
          <button key={root} className="link" onClick={() => chooseRoot(root)}>
            {NAMES[root] ?? root}
          </button>
        ))}
      </p>
    </div>
  );
}
