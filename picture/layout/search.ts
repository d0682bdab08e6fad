import type { View, Views } from '../../analysis/index.js';
import { remembered } from '../../parser/index.js';
import type { Direction, Layout, Size } from '../geometry.js';
import { LABEL, labelOnScreen, wantedLabel } from '../readable.js';
import { FONT, isLoopOrChain } from '../text.js';
import { framed, restored } from './finish.js';
import { allSides, boxSizes } from './sides.js';
import { sketchOf, type Arrangement, type Candidate, type Sketch } from './sketch.js';
import { tangleOf, type Tangle } from './tangle.js';

export interface LayoutRequest {
  readonly views: Views;
  readonly screen: Size;
  /** That of the last picture, which an edit keeps. */
  readonly direction?: Direction | undefined;
}

export interface Trial {
  readonly candidate: Candidate;
  readonly layout: Layout;
  readonly label: number;
  readonly tangle: Tangle;
  readonly cost: number;
}

/** Which candidates are tried. Each list has its plainest choice first. */
interface Search {
  readonly wraps: readonly number[];
  readonly staggers: readonly number[];
  /** How many of the best are tried again, and from how many other orders. */
  readonly leaders: number;
  readonly seeds: number;
  /** Wider gaps to try. */
  readonly airs: readonly number[];
}

const THOROUGH: Search = { wraps: [32, 19, 15, 12], staggers: [1, 2, 3], leaders: 3, seeds: 10, airs: [2.2, 1.7, 1.3] };
const BRIEF: Search = { wraps: [19, 12], staggers: [2], leaders: 1, seeds: 1, airs: [1.8] };
const SINGLE: Search = { wraps: [19], staggers: [10], leaders: 0, seeds: 0, airs: [] };
/** The most boxes and edges together for each search. */
const MOST = { thorough: 120, brief: 300 };
/** With labels below this share of those wanted, a view will be folded further or only looked at in parts. */
const WORTH_UNTANGLING = 0.85;
const NOT_MEASURED: Tangle = { crossings: 0, strays: 0, length: 0 };

/** In crossings. Readable labels come first, and after that a tenth of their size is worth nearly three. */
function costOf(
  { direction, wrap, boxAir, layerAir }: Candidate,
  label: number,
  { crossings, strays, length }: Tangle,
): number {
  const unreadable = label < LABEL.least ? 30 : label < LABEL.easy ? 4 : 0;
  const smallness = (label < LABEL.least ? 60 : 26) * Math.log(FONT.detail / label);
  const oddness = (direction === 'across' ? 0.6 : 0) + 2.6 * (12 / wrap) ** 2;
  const tightness = 3 / layerAir + 1.5 / boxAir;
  return unreadable + smallness + tightness + crossings + 5 * strays + length / 150 + oddness;
}

export const cheapest = (trials: readonly Trial[]): Trial => trials.reduce((a, b) => (b.cost < a.cost ? b : a));

export const isClean = ({ label, tangle }: Trial): boolean =>
  label === FONT.detail && !tangle.crossings && !tangle.strays;

function searchFor({ nodes, edges }: View, isThorough: boolean): Search {
  const size = nodes.length + edges.length;
  if (size > MOST.brief) return SINGLE;
  return isThorough && size <= MOST.thorough ? THOROUGH : BRIEF;
}

type Attempt = (candidate: Candidate) => Trial;

/** Short names wrap nowhere, and some graphs have no leaves, so candidates often come to the same, and are tried once. */
function attempting(request: LayoutRequest, arrange: (sketch: Sketch) => Arrangement, isMeasured: boolean): Attempt {
  const view = allSides(request.views);
  const hasRoomForSteps = isLoopOrChain(view);
  const sizesByWrap = new Map<number, Map<string, Size>>();
  const bySketch = new Map<string, Trial>();
  return (candidate) => {
    const { direction, wrap } = candidate;
    const sizes = remembered(sizesByWrap, wrap, () => boxSizes(request.views, wrap));
    const sketch = sketchOf(view, sizes, candidate);
    return remembered(bySketch, JSON.stringify(sketch), () => {
      const arranged = framed(restored(arrange(sketch), view, sizes, sketch.links), view, hasRoomForSteps);
      const layout = { ...arranged, direction, wrap, hasRoomForSteps };
      const label = labelOnScreen(layout, request.screen);
      const tangle = isMeasured ? tangleOf(layout, view) : NOT_MEASURED;
      return { candidate, layout, label, tangle, cost: costOf(candidate, label, tangle) };
    });
  };
}

/** The best of a library's layouts. The search does not depend on time, so the page and the command agree. */
export function bestTrial(
  request: LayoutRequest,
  arrange: (sketch: Sketch) => Arrangement,
  isThorough: boolean,
): Trial {
  const search = searchFor(request.views.changes, isThorough);
  const attempt = attempting(request, arrange, search !== SINGLE);
  const trials = new Set<Trial>();
  const tryUnlessClean = (candidate: Candidate): void => {
    if (![...trials].some(isClean)) trials.add(attempt(candidate));
  };
  for (const wrap of search.wraps)
    for (const stagger of search.staggers)
      for (const direction of request.direction ? [request.direction] : (['down', 'across'] as const))
        tryUnlessClean({ direction, wrap, stagger, boxAir: 1, layerAir: 1, seed: 0 });

  const leaders = (): Candidate[] =>
    [...trials]
      .sort((a, b) => a.cost - b.cost)
      .slice(0, search.leaders)
      .filter(({ label }) => label > WORTH_UNTANGLING * wantedLabel(request.views.changes))
      .map(({ candidate }) => candidate);
  const shapes = leaders();
  for (let seed = 1; seed <= search.seeds; seed++) for (const shape of shapes) tryUnlessClean({ ...shape, seed });
  // What room is left goes to gaps: between the layers, and then within them.
  for (const leader of leaders()) for (const layerAir of search.airs) trials.add(attempt({ ...leader, layerAir }));
  for (const leader of leaders().slice(0, 1))
    for (const boxAir of search.airs) trials.add(attempt({ ...leader, boxAir }));
  return cheapest([...trials]);
}
