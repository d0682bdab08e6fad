// Where a drag in the map may end.
import { counted, holderOf, isCall, writtenName } from '../../../analysis/index.js';
import type { GraphMap, Rect } from '../../../analysis/view/map/index.js';
import { isWithinModule } from '../../../parser/index.js';
import type { Point } from '../../../picture/index.js';
import { between, overlap } from './geometry.js';

export interface Drop {
  /** The module's path, which is empty for the root module. Undefined where letting go moves nothing. */
  readonly into?: string;
  /** Undefined for the root module too, which has no frame. */
  readonly area?: Rect | undefined;
  readonly hint: string;
}

/** Tells, for each point of the map, what dropping these blocks there would do. */
export function dropsOf({ frames, nodes }: GraphMap, addresses: readonly string[]): (point: Point) => Drop {
  const what = addresses.length > 1 ? counted(addresses.length, 'block') : `\`${addresses.join()}\``;
  const holders = new Set(addresses.map(holderOf));
  const calls = addresses.filter(isCall);
  // A module without source is a node. It takes nothing, and the refusal says why.
  const modules = [
    ...frames.filter(({ kind }) => kind === 'module'),
    ...nodes.filter(({ kind, missing }) => kind === 'module' && missing),
  ];
  return (point) => {
    const area = modules.findLast((module) => overlap(module, between(point, point)));
    const into = area ? writtenName(area.id) : '';
    const isHome = (holders.size === 1 && holders.has(into)) || calls.some((call) => isWithinModule(into, call));
    if (isHome) return { hint: `Drop ${what} on ${into ? 'another module, or outside for the root' : 'a module'}` };
    return { into, area, hint: `Move ${what} ${into ? `into \`${into}\`` : 'out to the root module'}` };
  };
}
