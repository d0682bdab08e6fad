import type { LaidOut, Layout, Size } from '../geometry.js';
import { LABEL, labelOnScreen } from '../readable.js';
import { isLoopOrChain } from '../text.js';
import { arrangeWithDagre } from './dagre.js';
import { withLabels } from './edge-labels.js';
import { arrangeWithGraphviz, type Graphviz } from './graphviz.js';
import { bestTrial, cheapest, isClean, type LayoutRequest } from './search.js';
import { allSides } from './sides.js';
import { windings } from './winding.js';

/** Plainer windings come first, and a later one must show this much larger to win. */
const WORTH_CHANGING = 1.05;
/** Up to this many boxes, a loop with its neighbours is left to dagre, which puts each step on its edge. */
const MOST_FOR_DAGRE_ALONE = 10;
/** Beyond this many, dagre is slow and never the better. */
const MOST_FOR_BOTH = 16;

function largestWinding(all: readonly Layout[], screen: Size): Layout {
  const label = (layout: Layout): number => labelOnScreen(layout, screen);
  return (
    all.find((layout) => label(layout) >= LABEL.easy) ??
    all.reduce((best, each) => (label(each) > label(best) * WORTH_CHANGING ? each : best))
  );
}

/** Lays a view out with dagre, and with Graphviz where that is at hand and there is something to gain. */
export function layOut(request: LayoutRequest, graphviz: Graphviz | undefined): LaidOut {
  const wound = windings(request.views);
  if (wound.length) return { layout: largestWinding(wound, request.screen), isDraft: false };

  const view = allSides(request.views);
  const isSmallAnswer = isLoopOrChain(view) && view.nodes.length <= MOST_FOR_DAGRE_ALONE;
  const isForDagre = !graphviz || view.nodes.length <= MOST_FOR_BOTH;
  const trials = isForDagre ? [bestTrial(request, arrangeWithDagre, isSmallAnswer)] : [];
  const isSettled = isSmallAnswer || (view.nodes.length <= MOST_FOR_BOTH && trials.some(isClean));
  if (graphviz && !isSettled) trials.push(bestTrial(request, (sketch) => arrangeWithGraphviz(graphviz, sketch), true));
  const { layout } = cheapest(trials);
  const labelled = withLabels(layout, view, layout.hasRoomForSteps);
  return { layout: { ...layout, ...labelled }, isDraft: !graphviz && !isSettled };
}
