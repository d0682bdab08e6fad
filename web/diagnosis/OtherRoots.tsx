import { useEffect, useState, type ReactNode } from 'react';
import { ask, useEngine } from '../engine/index.js';
import { chooseRoot } from '../workspace/index.js';

/** A green status for one root must not pass for the whole folder. It is asked once for each root, not on each edit. */
export function OtherRoots(): ReactNode {
  const opening = useEngine((state) => state.opening);
  const [found, setFound] = useState<{ opening: number; roots: readonly string[] }>();
  useEffect(() => {
    // The picture is asked for first.
    const timer = setTimeout(
      () => void ask((api) => api.otherRootsWithCycles()).then((roots) => setFound({ opening, roots })),
      100,
    );
    return () => clearTimeout(timer);
  }, [opening]);
  if (found?.opening !== opening || !found.roots.length) return null;
  return (
    <div className="section">
      <p className="callout bad row">
        {found.roots.length > 1 ? 'Other roots have cycles:' : 'Another root has a cycle:'}
        {found.roots.map((root) => (
          <button key={root} className="link" onClick={() => chooseRoot(root)}>
            {root === '.' ? 'Top folder' : root}
          </button>
        ))}
      </p>
    </div>
  );
}
