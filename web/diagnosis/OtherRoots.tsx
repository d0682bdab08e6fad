import { useCallback, type ReactNode } from 'react';
import { AFTER_PICTURE, useDiagnosed, useEngine, useQuery } from '../engine/index.js';
import { chooseRoot } from '../workspace/index.js';

/** A green status for one root must not pass for the whole folder. */
export function OtherRoots(): ReactNode {
  const opening = useEngine((state) => state.opening);
  const hasOthers = (useDiagnosed()?.roots.length ?? 0) > 1;
  const found = useQuery(
    useCallback(
      async (api) => ({ opening, roots: hasOthers ? await api.otherRootsWithCycles() : [] }),
      [opening, hasOthers],
    ),
    AFTER_PICTURE,
  );
  if (!hasOthers || found?.opening !== opening || !found.roots.length) return null;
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
