import type { ReactNode, RefObject } from 'react';
import { counted, withCommas } from '../../../analysis/index.js';
import type { GraphMap } from '../../../analysis/view/map/index.js';
import { grown } from '../../../picture/index.js';
import { Prose } from '../../ui/index.js';
import { changeView, NO_FILTER } from '../../workspace/index.js';
import type { MapCamera } from './camera.js';
import { boundsOf } from './geometry.js';

const MARGIN = 60;

interface Props {
  readonly map: GraphMap;
  readonly cameraRef: RefObject<MapCamera | undefined>;
}

/** Says what the map holds and what is lit in it. */
export function MapCaption({ map: { nodes, edges, answer, hidden }, cameraRef }: Props): ReactNode {
  const ends = edges.flatMap(({ mark, from, to }) => (mark ? [from, to] : []));
  const changed = [...nodes.filter(({ mark }) => mark), ...ends];
  const lit = changed.length ? changed : nodes.filter(({ isAnswer }) => isAnswer);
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
        <span className="map-hint">Zoom in for detail. Shift selects several.</span>
      )}
    </>
  );
}
