import { ChartGantt, Map as MapIcon } from 'lucide-react';
import { useMemo, useRef, type ReactNode } from 'react';
import { pictureLegendOf } from '../../analysis/index.js';
import { selectedIds } from '../../analysis/sharing/index.js';
import { useDiagnosed } from '../engine/index.js';
import { once } from '../ui/index.js';
import { hideMap, hideTimeline, showMap, showTimeline, useOnDemand, useWorkspace } from '../workspace/index.js';
import { Canvas } from './Canvas.js';
import { Caption } from './Caption.js';
import { EmptyState } from './EmptyState.js';
import { Find } from './Find.js';
import { Legend } from './Legend.js';
import { Peek } from './Peek.js';
import { Tools } from './Tools.js';
import type { Camera } from './camera.js';
import { cancelLayout } from './layout-client.js';
import type { MapCamera } from './map/index.js';
import { useMap } from './use-map.js';
import { usePicture } from './use-picture.js';
import './graph.css';

const SIDES = [
  ['before', 'Before'],
  ['changes', 'Changes'],
  ['after', 'After'],
] as const;

const loadMap = (): Promise<typeof import('./map/index.js')> => import('./map/index.js');
const loadTimeline = (): Promise<typeof import('./timeline/index.js')> => import('./timeline/index.js');
const loadExport = (): Promise<typeof import('./ExportMenu.js')> => import('./ExportMenu.js');
const loadBar = (): Promise<typeof import('./SelectionBar.js')> => import('./SelectionBar.js');

export function GraphPane(): ReactNode {
  const stage = useRef<HTMLDivElement>(null);
  const camera = useRef<Camera>(null);
  const mapCamera = useRef<MapCamera>(undefined);
  const isDiagnosed = useDiagnosed(() => true) ?? false;
  const noGraph = useDiagnosed(({ summary }) => summary.about.noGraph);
  const side = useWorkspace((state) => state.side);
  const isMap = useWorkspace((state) => state.isMapShown) && isDiagnosed;
  const hasTimeline = useDiagnosed(({ summary }) => !!summary.timeline);
  const isTimelineShown = useWorkspace((state) => state.isTimelineShown);
  const timeline = useDiagnosed(({ summary }) => (isTimelineShown ? summary.timeline : undefined));
  const isView = !isMap && !timeline;
  const selection = useWorkspace((state) => state.selection);
  const selected = useMemo(() => selectedIds(selection), [selection]);
  const { picture, view: changes, isLayingOut, problem, layOutAgain } = usePicture(stage);
  const view = picture?.views[side] ?? changes;
  const hasSides = !!picture?.views.after;
  const mapAnswer = useMap();
  const map = mapAnswer?.map.kind === 'map' ? mapAnswer.map : undefined;
  const { MapCaption, MapStage } = useOnDemand(loadMap, isMap) ?? {};
  const { TimelineExport, TimelineStage } = useOnDemand(loadTimeline, !!timeline) ?? {};
  const { SelectionBar } = useOnDemand(loadBar, selected.length > 1) ?? {};
  const { ExportMenu } = useOnDemand(loadExport, !!picture) ?? {};
  const legend = isMap ? map?.legend : view?.nodes.length && pictureLegendOf(view);
  const zoomBy = (factor: number): void => (isMap ? mapCamera : camera).current?.zoomBy(factor);
  const fit = (): void => (isMap ? mapCamera.current?.fit() : picture && camera.current?.fit(picture.layout));

  return (
    <>
      {isDiagnosed && (
        <div className="pane-bar">
          <Find />
          {hasTimeline && (
            <button
              className="button map-button timeline-button"
              aria-pressed={!!timeline}
              title="When each step of the log ran"
              onClick={once(timeline ? hideTimeline : showTimeline)}
            >
              <ChartGantt size={15} /> Timeline
            </button>
          )}
          <button
            className="button map-button"
            aria-pressed={isMap}
            title="The whole graph"
            onClick={isMap ? hideMap : showMap}
          >
            <MapIcon size={15} /> Map
          </button>
          <Tools isOff={!!timeline} zoomBy={zoomBy} fit={fit} />
          {timeline && TimelineExport && <TimelineExport timeline={timeline} />}
          {!timeline && view && picture && ExportMenu && (
            <ExportMenu view={view} layout={picture.layout} side={hasSides ? side : undefined} />
          )}
        </div>
      )}
      {isDiagnosed && !timeline && (
        <div className="caption">
          {view && !isMap && <Caption view={view} picture={picture} onTidy={layOutAgain} />}
          {map && MapCaption && <MapCaption map={map} cameraRef={mapCamera} />}
          {hasSides && (
            <div className="sides push" role="group" aria-label="Side to show">
              {SIDES.map(([each, label]) => (
                <button
                  key={each}
                  className="button"
                  aria-pressed={each === side}
                  onClick={() => useWorkspace.setState({ side: each })}
                >
                  {label}
                </button>
              ))}
            </div>
          )}
        </div>
      )}
      <div className="stage" ref={stage}>
        {timeline && TimelineStage && <TimelineStage timeline={timeline} />}
        {isView && <Canvas picture={picture} view={picture && view} cameraRef={camera} />}
        {mapAnswer && MapStage ? (
          <MapStage answer={mapAnswer} cameraRef={mapCamera} />
        ) : (
          isMap && <p className="stage-note late">Drawing the map…</p>
        )}
        {!isDiagnosed && <EmptyState />}
        {isLayingOut && isView && (
          <p className="stage-note late">
            Laying out…{' '}
            <button className="link" onClick={cancelLayout}>
              Cancel
            </button>
          </p>
        )}
        {problem && !isLayingOut && isView && (
          <p className="stage-note">
            {problem} Fold or filter the graph, or{' '}
            <button className="link" onClick={layOutAgain}>
              try again
            </button>
            .
          </p>
        )}
        {view?.nodes.length === 0 && !isLayingOut && isView && (
          <p className="stage-note">
            {noGraph ? `${noGraph} Paste the configuration too, or drop its folder.` : 'Nothing to draw.'}
          </p>
        )}
      </div>
      {isDiagnosed && !timeline && (
        <div className="legend-bar">
          {!!legend && <Legend entries={legend} />}
          {selected.length > 1 && SelectionBar && <SelectionBar ids={selected} />}
        </div>
      )}
      <Peek hint={timeline ? 'Tap a row for its times.' : 'Tap a node or an edge for its details.'} />
    </>
  );
}
