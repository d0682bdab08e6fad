import { Maximize, Minus, Plus, Workflow } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { selectNode, useEngine } from '../engine/index.js';
import { counted } from '../ui/index.js';
import { fit, zoomBy } from './drawing.js';
import type { Side } from './elements.js';
import { EmptyState } from './EmptyState.js';
import { ExportMenu } from './ExportMenu.js';
import { Filters } from './Filters.js';
import './graph.css';
import { HiddenParts } from './HiddenParts.js';
import { cancelLayout } from './layout/index.js';
import { Legend } from './Legend.js';
import { NodeSearch } from './NodeSearch.js';
import { useDrawing } from './use-drawing.js';
import { usePicture } from './use-picture.js';

const SIDES: readonly [Side, string][] = [
  ['before', 'Before'],
  ['changes', 'Changes'],
  ['after', 'After'],
];

export function GraphPane(): ReactNode {
  const canvas = useRef<HTMLDivElement>(null);
  const result = useEngine((state) => state.result);
  const [chosenSide, setSide] = useState<Side>('changes');
  const diagnosed = result.kind === 'diagnosed' ? result : undefined;
  const side = diagnosed?.simulation ? chosenSide : 'changes';
  const { picture, view, isLayingOut, problem, layOutAgain } = usePicture(canvas);
  const { drawing, shown } = useDrawing(canvas, picture, side);

  const tool = (label: string, key: string, icon: ReactNode, run: () => void): ReactNode => (
    <button
      className="button icon"
      aria-label={label}
      title={`${label} (${key})`}
      aria-keyshortcuts={key}
      onClick={run}
    >
      {icon}
    </button>
  );
  return (
    <>
      {diagnosed && (
        <div className="pane-bar">
          <NodeSearch id="find-node" label="Find by address" onChoose={(id) => void selectNode(id, true)} />
          <Filters />
          {view && drawing && <ExportMenu view={view} drawing={drawing} />}
        </div>
      )}
      {view && <HiddenParts view={view} hasLoop={!!diagnosed?.summary.cycles.some(({ path }) => path.length)} />}
      <div className="stage">
        <div
          className="canvas"
          ref={canvas}
          role="img"
          aria-label={
            shown
              ? `A picture of ${counted(shown.view.nodes.length, 'node')} and ${counted(shown.view.edges.length, 'edge')}. The diagnosis says the same in text.`
              : 'Nothing is drawn'
          }
        />
        {!diagnosed && <EmptyState />}
        {diagnosed?.simulation && (
          <div className="sides" role="group" aria-label="Side to show">
            {SIDES.map(([each, label]) => (
              <button key={each} className="button" aria-pressed={each === side} onClick={() => setSide(each)}>
                {label}
              </button>
            ))}
          </div>
        )}
        {isLayingOut && (
          <p className="stage-note late">
            Laying out…{' '}
            <button className="link" onClick={cancelLayout}>
              Cancel
            </button>
          </p>
        )}
        {problem && !isLayingOut && (
          <p className="stage-note">
            {problem} Fold or filter the graph, or{' '}
            <button className="link" onClick={layOutAgain}>
              try again
            </button>
            .
          </p>
        )}
        {view?.nodes.length === 0 && !isLayingOut && (
          <p className="stage-note">
            {diagnosed?.summary.input === 'error'
              ? 'An error message lists members but no edges. Paste the configuration too, to see the loop.'
              : 'Nothing to draw.'}
          </p>
        )}
        {drawing && !!view?.nodes.length && (
          <div className="camera">
            {tool('Zoom in', '+', <Plus size={15} />, () => zoomBy(drawing, 1.3))}
            {tool('Zoom out', '-', <Minus size={15} />, () => zoomBy(drawing, 1 / 1.3))}
            {tool('Fit', 'f', <Maximize size={15} />, () => fit(drawing))}
            {tool('Lay out again', 'l', <Workflow size={15} />, layOutAgain)}
          </div>
        )}
      </div>
      {!!view?.nodes.length && <Legend view={view} hasKinds={diagnosed?.summary.input !== 'dot'} />}
    </>
  );
}
