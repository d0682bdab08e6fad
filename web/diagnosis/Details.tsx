import { X } from 'lucide-react';
import { useCallback, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { useQuery } from '../engine/index.js';
import { Code, CopyButton } from '../ui/index.js';
import { focusPane, select, useWorkspace } from '../workspace/index.js';
import './details.css';
import { PlaceLink } from './links.js';
import { SelectedEdge } from './SelectedEdge.js';
import { SelectedNode } from './SelectedNode.js';
import { Traced } from './Traced.js';
import { useDetailsFocus } from './use-details-focus.js';

const KINDS = {
  resource: 'Resource',
  data: 'Data source',
  ephemeral: 'Ephemeral resource',
  action: 'Action',
  variable: 'Variable',
  local: 'Local value',
  output: 'Output',
  provider: 'Provider',
  module: 'Module',
  check: 'Check',
  root: 'Root module',
  other: 'Node',
};

/** Escape leads back to the picture, and only there does it clear the selection. */
function onKeyDown(event: KeyboardEvent): void {
  if (event.key !== 'Escape') return;
  event.stopPropagation();
  focusPane('graph');
}

/** The selected node or edge. */
export function Details(): ReactNode {
  const selection = useWorkspace((state) => state.selection);
  const found = useQuery(
    useCallback(
      async (api) => ({
        selection,
        node: selection?.kind === 'node' ? await api.details(selection.id) : undefined,
        steps: selection?.kind === 'edge' ? await api.steps(selection.path, selection.edgeKind) : [],
      }),
      [selection],
    ),
  );
  const trace = useWorkspace((state) => state.view.trace);
  const { node, steps = [] } = (selection && found) ?? {};
  const details = useRef<HTMLDivElement>(null);
  useDetailsFocus(details, found?.selection);
  if (!trace && !node && !steps.length) return null;
  return (
    <div className="details stack" role="group" aria-label="Selection" ref={details} onKeyDown={onKeyDown}>
      {trace && <Traced {...trace} />}
      {(node ?? steps[0]) && (
        <>
          <div>
            <div className="details-head">
              <p className="fix-kind grow">
                {node ? KINDS[node.kind] : `Edge · ${[...new Set(steps.map(({ kind }) => kind))].join(', ')}`}
              </p>
              {node && (
                <CopyButton className="link small" text={() => node.id}>
                  Copy address
                </CopyButton>
              )}
              <button className="button quiet icon" aria-label="Clear the selection" onClick={() => select(undefined)}>
                <X size={15} />
              </button>
            </div>
            {node && (
              <h3>
                <Code text={node.id} /> <PlaceLink place={node.location} />
              </h3>
            )}
          </div>
          {node ? <SelectedNode details={node} /> : <SelectedEdge steps={steps} />}
        </>
      )}
    </div>
  );
}
