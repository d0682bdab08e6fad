import type { ReactNode } from 'react';
import { shortNames, writtenName } from '../../analysis/index.js';
import { useDiagnosed } from '../engine/index.js';
import { turnTo, useWorkspace } from '../workspace/index.js';
import './peek.css';

/** The characters that fit on the bar's two lines. */
const ROOM = 52;

/** On a phone the details are in another tab, so this says what was tapped and leads there. */
export function Peek({ hint }: { readonly hint: string }): ReactNode {
  const selection = useWorkspace((state) => state.selection);
  const ids =
    selection?.kind === 'node'
      ? [selection.id]
      : selection?.kind === 'edge'
        ? [...selection.path.slice(0, 1), ...selection.path.slice(-1)]
        : [];
  const names = shortNames(ids.map(writtenName));
  const isDiagnosed = useDiagnosed(() => true);
  if (!isDiagnosed) return null;
  return (
    <div className="peek" aria-live="polite">
      {ids.length > 0 ? (
        <>
          <code className="grow">{ids.map((id) => names.of(writtenName(id), ROOM / ids.length)).join(' → ')}</code>
          <button className="button" onClick={() => turnTo('diagnosis')}>
            Details
          </button>
        </>
      ) : (
        <span className="hint soft small">{hint}</span>
      )}
    </div>
  );
}
