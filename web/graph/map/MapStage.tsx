import type { ReactNode, RefObject } from 'react';
import { withCommas } from '../../../analysis/index.js';
import type { MapAnswer } from '../use-map.js';
import { MapCanvas } from './MapCanvas.js';
import type { MapCamera } from './camera.js';

interface Props {
  readonly answer: MapAnswer;
  readonly cameraRef: RefObject<MapCamera | undefined>;
}

/** The map, or why there is none. */
export function MapStage({ answer: { map, question, isCurrent }, cameraRef }: Props): ReactNode {
  if (map.kind === 'too-large')
    return (
      <p className="stage-note">
        The map takes {withCommas(map.limit)} nodes, and this graph has {withCommas(map.size)}. Choose a module or a
        provider under Filters.
      </p>
    );
  if (!map.nodes.length) return <p className="stage-note">Nothing to draw.</p>;
  return <MapCanvas map={map} question={question} isCurrent={isCurrent} cameraRef={cameraRef} />;
}
