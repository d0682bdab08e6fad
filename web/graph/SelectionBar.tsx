import { X } from 'lucide-react';
import { useCallback, type ReactNode } from 'react';
import { withCommas, writtenName } from '../../analysis/index.js';
import { useQuery } from '../engine/index.js';
import { CopyButton } from '../ui/index.js';
import { choose, hideMap, select, showAnswer } from '../workspace/index.js';
import { MoveButton } from './MoveButton.js';
import './selection-bar.css';

/** What can be done with several selected nodes. */
export function SelectionBar({ ids }: { readonly ids: readonly string[] }): ReactNode {
  const members = useQuery(useCallback((api) => api.members(ids), [ids]));
  const { ids: shown = [], changeable = [] } = members ?? {};
  const showOnly = (): void => {
    showAnswer({ chain: { title: 'What you selected', ids: shown, branches: true }, pinned: shown });
    hideMap();
  };
  const change = (): void => choose({ scenario: 'replace', replace: [], change: changeable });
  return (
    <div className="selection-bar" role="group" aria-label="Selected nodes">
      <strong aria-live="polite">{withCommas(ids.length)} selected</strong>
      <button className="button quiet" title="Draw the view with only these" onClick={showOnly}>
        Show only these
      </button>
      <MoveButton className="button quiet" />
      {changeable.length > 0 && (
        <button className="button quiet" title="See what changing them reaches" onClick={change}>
          What if changed?
        </button>
      )}
      <CopyButton className="button quiet" text={() => [...new Set(ids.map(writtenName))].join('\n')}>
        Copy addresses
      </CopyButton>
      <button
        className="button quiet icon"
        aria-label="Select none"
        title="Select none (Escape)"
        onClick={() => select(undefined)}
      >
        <X size={15} />
      </button>
    </div>
  );
}
