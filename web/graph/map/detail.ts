// What is worth drawing in full at a zoom. Cytoscape needs seconds for ten thousand elements, and a frame for hundreds.
import type { Selection } from '../../../analysis/sharing/index.js';
import type { GraphMap, MapBundle, MapEdge, MapFrame, MapNode } from '../../../analysis/view/map/index.js';
import { grown } from '../../../picture/index.js';
import { distance, holds, overlap, type Sight } from './geometry.js';
import { titlesOf, type Title } from './titles.js';

/** From here on a name has 6 px. */
const NAMED_ZOOM = 0.46;
/** A graph with no more nodes than this has all its names and edges at any zoom. */
const SMALL = 80;
/** A longer edge would leave the screen, and only crosses what is on it. */
const LONGEST_LOCAL = 520;
const MOST = { boxes: 700, pointed: 120, lit: 160, local: 260, bold: 20 };
/** In pixels on the screen. */
const SMALLEST_FRAME = 56;
/** From afar, a shorter one would be all arrowhead. */
const SHORTEST_EDGE = 24;
const MARGIN = 80;

/** What the user has chosen, or points at. */
export interface Attention {
  readonly ids: ReadonlySet<string>;
  readonly edge: Extract<Selection, { kind: 'edge' }> | undefined;
  readonly pointed: string | undefined;
  /** Whether edges to providers are drawn unasked. */
  readonly providers: boolean;
}

export type Emphasis = 'chosen' | 'lit' | 'plain' | 'faint';

export interface Detail {
  /** The smaller ones are only outlined, among the tiles. */
  readonly frames: readonly MapFrame[];
  readonly outlined: readonly MapFrame[];
  readonly titles: readonly Title[];
  readonly boxes: readonly MapNode[];
  readonly edges: ReadonlyMap<MapEdge, Emphasis>;
  readonly bundles: readonly MapBundle[];
}

function chosenEdges(edges: readonly MapEdge[], { edge: chosen }: Attention): MapEdge[] {
  if (!chosen) return [];
  const next = new Map(chosen.path.map((id, i) => [id, chosen.path[i + 1]]).slice(0, -1) as [string, string][]);
  const along = edges.filter(({ from, to }) => next.get(from.id) === to.id);
  const ofKind = new Set(along.filter(({ kind }) => kind === chosen.edgeKind).map(({ from }) => from));
  return along.filter(({ from, kind }) => kind === chosen.edgeKind || !ofKind.has(from));
}

/** Terraform's own edges and those to providers join nearly everything. */
function isLocal({ from, to, kind }: MapEdge, { providers }: Attention, isSmall: boolean): boolean {
  if (to.kind === 'provider' || kind === 'provider') return providers || (isSmall && to.isObject);
  const isOwn = kind === 'structure' || (kind === 'unknown' && [from, to].some((end) => end.kind === 'module'));
  return isSmall || (!isOwn && from.kind !== 'provider' && distance(from, to) <= LONGEST_LOCAL);
}

function edgesFor(
  map: GraphMap,
  boxes: readonly MapNode[],
  { area, zoom }: Sight,
  attention: Attention,
): Map<MapEdge, Emphasis> {
  const { ids, pointed } = attention;
  const isSmall = map.nodes.length <= SMALL;
  const named = new Set(boxes);
  const near = map.edges.filter(({ from, to }) => isSmall || overlap(from, area) || overlap(to, area));
  const isAtPointed = ({ from, to }: MapEdge): boolean => from.id === pointed || to.id === pointed;
  // A node has all its edges lit, and several nodes those among them.
  const isAtChosen = ({ from, to }: MapEdge): boolean =>
    ids.size === 1 ? ids.has(from.id) || ids.has(to.id) : ids.has(from.id) && ids.has(to.id);
  const local = near.filter(
    (edge) => (named.has(edge.from) || named.has(edge.to)) && isLocal(edge, attention, isSmall),
  );
  const answered = near.filter(({ isAnswer }) => isAnswer);
  const lit = [
    ...near.filter(({ mark }) => mark),
    // Some of a wide answer's edges would say less than its lit nodes alone.
    ...(answered.length <= MOST.lit ? answered : local.filter(({ isAnswer }) => isAnswer)),
    ...(map.answer ? [] : local.filter(({ onCycle }) => onCycle)),
  ];
  const attended = [
    ...map.edges.filter(isAtPointed).slice(0, MOST.pointed),
    ...map.edges.filter(isAtChosen).slice(0, MOST.pointed),
  ];
  const isQuiet = attended.length > 0 || answered.length > 0 || (!isSmall && local.length > named.size);
  const unlit = local.slice(0, MOST.local);
  const telling = unlit.filter(({ isImplied, kind }) => !isImplied || kind === 'explicit');
  const as = (emphasis: Emphasis, edges: readonly MapEdge[]): [MapEdge, Emphasis][] =>
    edges.map((edge) => [edge, emphasis]);
  const emphases = new Map([
    ...as('faint', unlit),
    ...as('plain', [...(isQuiet ? [] : telling), ...attended]),
    ...as('lit', [...lit.slice(0, MOST.lit), ...(attended.length <= MOST.bold ? attended : [])]),
    ...as('chosen', chosenEdges(map.edges, attention)),
  ]);
  const isLongEnough = ({ from, to }: MapEdge): boolean => distance(from, to) * zoom >= SHORTEST_EDGE;
  return named.size ? emphases : new Map([...emphases].filter(([edge]) => isLongEnough(edge)));
}

const isTileSized = ({ width, height }: MapFrame, zoom: number): boolean =>
  Math.sqrt(width * height) * zoom < SMALLEST_FRAME;

export function detailOf(map: GraphMap, { area, zoom }: Sight, attention: Attention): Detail {
  const around = grown(area, MARGIN / zoom);
  const framesInSight = map.frames.filter((frame) => overlap(frame, around));
  const frames = framesInSight.filter((frame) => !isTileSized(frame, zoom));
  const inSight = map.nodes.filter((node) => overlap(node, around));
  const isNamed = map.nodes.length <= SMALL || (zoom >= NAMED_ZOOM && inSight.length <= MOST.boxes);
  const boxes = isNamed ? inSight : [];
  const edges = edgesFor(map, boxes, { area: around, zoom }, attention);
  const isOverview = !isNamed && !edges.size;
  const bundles = isOverview ? map.bundles.filter(({ from, to }) => holds(around, from) && holds(around, to)) : [];
  const outlined = framesInSight.filter((frame) => isTileSized(frame, zoom));
  return { frames, outlined, titles: titlesOf(framesInSight, zoom), boxes, edges, bundles };
}
