import type { MapFrame } from '../../../analysis/view/map/index.js';
import { centreOf } from '../../../picture/index.js';
import type { Detail } from './detail.js';
import { between, holds, type Sight } from './geometry.js';

const namesOf = (frame: MapFrame | undefined): string[] => (frame ? [...namesOf(frame.parent), frame.name] : []);

/** The frames around the middle of the screen, from the outermost in. Empty while the outermost's own name shows. */
export function whereaboutsOf({ frames, titles }: Detail, { area }: Sight): string {
  const middle = between(centreOf(area), centreOf(area));
  const around = frames.filter((frame) => holds(frame, middle));
  const title = titles.find(({ frame }) => frame === around[0]);
  const isLost = title && !holds(area, title);
  return isLost ? namesOf(around.at(-1)).join(' › ') : '';
}
