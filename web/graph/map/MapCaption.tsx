import type { ReactNode, RefObject } from 'react';
import { counted, withCommas } from '../../../analysis/index.js';
import type { GraphMap } from '../../../analysis/view/map/index.js';
import { grown } from '../../../picture/index.js';
import { useConfigurationRoot } from '../../engine/index.js';
import { Prose } from '../../ui/index.js';
import { changeView, NO_FILTER } from '../../workspace/index.js';
import type { MapCamera } from './camera.js';
import { boundsOf } from './geometry.js';
import { isChanged } from './tiles.js';

const MARGIN = 60;

interface Props {
  readonly map: GraphMap;
  readonly cameraRef: RefObject<MapCamera | undefined>;
}

/** Says what the map holds and what is lit in it. */
export function MapCaption({ map: { nodes, edges, frames, answer, hidden }, cameraRef }: Props): ReactNode {
  const ends = edges.flatMap(({ mark, from, to }) => (mark ? [from, to] : []));
  const changed = [...nodes.filter(isChanged), ...ends];
  const lit = changed.length ? changed : nodes.filter(({ isAnswer }) => isAnswer);
  const canMove = useConfigurationRoot() !== undefined && frames.some(({ kind }) => kind === 'module');
  const hint = `Zoom in for detail. Shift selects several.${canMove ? ' Drag a box onto a module to move it.' : ''}`;
  const unfilter = (): void => changeView(NO_FILTER);
  return (
    <>
      <strong>{counted(nodes.length, 'node')}</strong>
      {hidden > 0 && (
        <button className="link" onClick={unfilter}>
          Show {withCommas(hidden)} filtered out
        </button>
      )}
      {lit.length ? (
        <button
          className="link map-answer"
          title="Zoom to it"
          onClick={() => cameraRef.current?.show(grown(boundsOf(lit), MARGIN))}
        >
          Lit: <Prose text={changed.length ? 'What the simulation changes' : (answer ?? '')} />
        </button>
      ) : (
        <span className="map-hint">{hint}</span>
      )}
    </>
  );
}
