import type { View } from '../../../analysis/index.js';
import { isLoopOrChain, sizeOf, type Layout, type Shape, type Size } from './geometry.js';
import { layered, planOf } from './layered.js';
import { windings } from './winding.js';

const SPREADS = [2.4, 1.7, 1.4, 1.2, 1.05, 0.9, 0.75, 0.6];
const AIRS = [2.2, 1.7, 1.3];
/** Above this many boxes, fewer shapes are tried. */
const MOST_FOR_ALL_SHAPES = 120;
/** Plainer shapes come first, and a later one must show this much larger to win. */
const WORTH_CHANGING = 1.02;

export interface LayoutRequest {
  readonly view: View;
  /** The boxes that need a line for a state, on either side of a simulation. */
  readonly noted: readonly string[];
  readonly screen: Size;
  /** The shape that the last picture had, which an edit keeps unless another is far better. */
  readonly shape?: Shape | undefined;
}

function shapesFor({ nodes }: View): Shape[] {
  const spreads = nodes.length > MOST_FOR_ALL_SHAPES ? [1] : SPREADS;
  return (['down', 'across'] as const).flatMap((direction) => spreads.map((spread) => ({ direction, spread, air: 1 })));
}

/** Tries directions and widths of layers, and takes the one that the pane shows largest. */
function largestLayout({ view, noted, screen, shape }: LayoutRequest): Layout {
  const hasNote = new Set(noted);
  const sizes = new Map(view.nodes.map((node) => [node.id, sizeOf(node, hasNote.has(node.id))]));
  const zoomOf = ({ width, height }: Size): number => Math.min(1, screen.width / width, screen.height / height);
  const largest = (candidates: readonly Layout[]): Layout =>
    candidates.reduce((best, each) => (zoomOf(each) > zoomOf(best) * WORTH_CHANGING ? each : best));
  const wound = windings(view, sizes);
  if (wound.length) return largest(wound);

  const plan = planOf(view, sizes);
  const kept = shape && layered(plan, shape, screen);
  if (kept && zoomOf(kept) > 0.85) return kept;
  const tight = largest(shapesFor(view).map((each) => layered(plan, each, screen)));
  if (!tight.shape || zoomOf(tight) < 1) return tight;
  const best = tight.shape;
  return AIRS.map((air) => layered(plan, { ...best, air }, screen)).find((airy) => zoomOf(airy) === 1) ?? tight;
}

export function layOut(request: LayoutRequest): Layout {
  const { view } = request;
  const hasRoomForSteps = isLoopOrChain(view) && view.edges.some(({ step }) => step);
  return { ...largestLayout(request), hasRoomForSteps };
}
