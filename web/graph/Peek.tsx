import type { ReactNode } from 'react';
import { writtenName } from '../../analysis/index.js';
import { useWorkspace } from '../workspace/index.js';
import './peek.css';

/** On a phone the details are in another tab, so this says what was tapped and leads there. */
export function Peek(): ReactNode {
  const selection = useWorkspace((state) => state.selection);
  const ids =
    selection?.kind === 'node'
      ? [selection.id]
      : selection?.kind === 'edge'
        ? [selection.path[0], selection.path.at(-1)]
        : [];
  return (
    <div className="peek" aria-live="polite">
      {ids.length > 0 && (
        <>
          <code className="grow">{ids.map((id = '') => writtenName(id)).join(' → ')}</code>
          <button className="button" onClick={() => useWorkspace.setState({ pane: 'diagnosis' })}>
            Details
          </button>
        </>
      )}
    </div>
  );
}
