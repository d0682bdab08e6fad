import type { View, ViewEdge } from '../../analysis/index.js';
import type { Direction, Rect, Route, Size } from '../geometry.js';
import { isLoopOrChain, labelSize, titleSize } from '../text.js';
import { SELF_LOOP_ROOM } from './finish.js';
import { staggered } from './stagger.js';

/** One way to arrange a view. */
export interface Candidate {
  readonly direction: Direction;
  readonly wrap: number;
  /** How many times the least gap lies between the boxes of a layer, and between layers. */
  readonly boxAir: number;
  readonly layerAir: number;
  /** Over how many layers the leaves of one box are spread. */
  readonly stagger: number;
  /** Decides the order in which boxes and edges are handed over, which a library's search starts from. */
  readonly seed: number;
}

export interface Box {
  readonly id: string;
  readonly frame: string | undefined;
  /** The room that it takes. */
  readonly size: Size;
}

export interface Frame {
  readonly id: string;
  readonly frame: string | undefined;
  readonly title: Size;
}

export interface Link {
  /** The id of its edge. Undefined for a link that is not drawn, and only puts one box below another. */
  readonly id: string | undefined;
  readonly from: string;
  readonly to: string;
  /** The least number of layers that it spans. */
  readonly span: number;
  readonly weight: number;
  readonly label?: Size | undefined;
  /** Set where it is laid out against its arrow. */
  readonly isBackwards?: boolean;
}

/** What either library is asked to arrange. */
export interface Sketch {
  readonly direction: Direction;
  readonly boxGap: number;
  readonly layerGap: number;
  readonly boxes: readonly Box[];
  readonly frames: readonly Frame[];
  readonly links: readonly Link[];
}

/** What either library answers: boxes and frames by id, and a route for each link that is drawn. */
export interface Arrangement {
  readonly rects: ReadonlyMap<string, Rect>;
  readonly routes: ReadonlyMap<string, Route>;
}

const GAP = { box: 11, layer: 24, labelled: 36, steps: 44 };
/** Among more boxes the word on a missing edge only takes a free spot, since wider gaps would shrink the picture. */
const MOST_WITH_SPARE_ROOM = 16;

/** A loop is broken at its last step, so that it reads downwards from its first. */
function closingStep({ edges }: View): ViewEdge | undefined {
  const start = edges.find(({ step }) => step?.number === 1)?.from;
  return edges.find(({ step, to }) => step && to === start);
}

function linksOf(view: View): Link[] {
  const closing = closingStep(view);
  const between = view.edges.filter(({ from, to }) => from !== to);
  return between.map((edge): Link => {
    const { id, from, to, step } = edge;
    const label = step && isLoopOrChain(view) ? labelSize(edge, true) : undefined;
    const link = { id, from, to, span: 1, weight: step ? 2 : 1, label };
    return edge === closing ? { ...link, from: to, to: from, isBackwards: true } : link;
  });
}

/** The same items, in another order for each seed. Seed 0 keeps theirs. */
function shuffled<T>(items: readonly T[], seed: number): T[] {
  const keyed = items.map((item, i) => ({ item, key: seed && Math.imul((i + 1) * (i + seed), 0x9e3779b1 * seed) }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

export function sketchOf(view: View, sizes: ReadonlyMap<string, Size>, candidate: Candidate): Sketch {
  const { nodes, edges, groups } = view;
  const { direction, boxAir, layerAir, stagger, seed } = candidate;
  const looped = new Set(edges.filter(({ from, to }) => from === to).map(({ from }) => from));
  const boxes = nodes.map(({ id, group }): Box => {
    const { width = 0, height = 0 } = sizes.get(id) ?? {};
    return { id, frame: group, size: { width: width + (looped.has(id) ? 2 * SELF_LOOP_ROOM : 0), height } };
  });
  const links = staggered(boxes, linksOf(view), stagger);
  const isSmall = nodes.length <= MOST_WITH_SPARE_ROOM;
  const hasLabels = edges.some((edge) => (isSmall || !edge.missing) && labelSize(edge, false));
  const layerGap = links.some(({ label }) => label) ? GAP.steps : hasLabels ? GAP.labelled : GAP.layer;
  return {
    direction,
    boxGap: GAP.box * boxAir,
    layerGap: layerGap * layerAir,
    boxes: shuffled(boxes, seed),
    frames: groups.map(({ id, group, name }) => ({ id, frame: group, title: titleSize(name) })),
    links: shuffled(links, seed),
  };
}
