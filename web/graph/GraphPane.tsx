import { Maximize, Minus, Plus } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { useDiagnosed } from '../engine/index.js';
import { Canvas } from './Canvas.js';
import { Caption } from './Caption.js';
import { EmptyState } from './EmptyState.js';
import { ExportMenu } from './ExportMenu.js';
import { Filters } from './Filters.js';
import { Find } from './Find.js';
import { Legend } from './Legend.js';
import { Peek } from './Peek.js';
import type { Camera } from './camera.js';
import { cancelLayout } from './layout-client.js';
import { usePicture } from './use-picture.js';
import './graph.css';

const SIDES = [
  ['before', 'Before'],
  ['changes', 'Changes'],
  ['after', 'After'],
] as const;

type Side = (typeof SIDES)[number][0];

function Tool({
  label,
  shortcut,
  onClick,
  children,
}: {
  readonly label: string;
  readonly shortcut: string;
  readonly onClick: () => void;
  readonly children: ReactNode;
}): ReactNode {
  return (
    <button
      className="button icon"
      aria-label={label}
      title={`${label} (${shortcut})`}
      aria-keyshortcuts={shortcut}
      onClick={onClick}
    >
      {children}
    </button>
  );
}

export function GraphPane(): ReactNode {
  const stage = useRef<HTMLDivElement>(null);
  const camera = useRef<Camera>(null);
  const isDiagnosed = useDiagnosed(() => true) ?? false;
  const noGraph = useDiagnosed(({ summary }) => summary.about.noGraph);
  const [side, setSide] = useState<Side>('changes');
  const { picture, view: changes, isLayingOut, problem, layOutAgain } = usePicture(stage);
  const view = picture?.views[side] ?? changes;
  const hasSides = !!picture?.views.before;

  return (
    <>
      {isDiagnosed && (
        <div className="pane-bar">
          <Find />
          <Tool label="Zoom out" shortcut="-" onClick={() => camera.current?.zoomBy(1 / 1.3)}>
            <Minus size={15} />
          </Tool>
          <Tool label="Zoom in" shortcut="+" onClick={() => camera.current?.zoomBy(1.3)}>
            <Plus size={15} />
          </Tool>
          <Tool label="Fit" shortcut="f" onClick={() => picture && camera.current?.fit(picture.layout)}>
            <Maximize size={15} />
          </Tool>
          <Filters />
          {view && picture && <ExportMenu view={view} layout={picture.layout} side={hasSides ? side : undefined} />}
        </div>
      )}
      {isDiagnosed && (
        <div className="caption">
          {view && <Caption view={view} onTidy={picture?.isUntidy ? layOutAgain : undefined} />}
          {hasSides && (
            <div className="sides push" role="group" aria-label="Side to show">
              {SIDES.map(([each, label]) => (
                <button key={each} className="button" aria-pressed={each === side} onClick={() => setSide(each)}>
                  {label}
                </button>
              ))}
            </div>
          )}
        </div>
      )}
      <div className="stage" ref={stage}>
        <Canvas picture={picture} view={picture && view} cameraRef={camera} />
        {!isDiagnosed && <EmptyState />}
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
            {noGraph ? `${noGraph} Paste the configuration too, to see the loop.` : 'Nothing to draw.'}
          </p>
        )}
      </div>
      <Peek />
      {isDiagnosed && <div className="legend-bar">{!!view?.nodes.length && <Legend view={view} />}</div>}
    </>
  );
}
