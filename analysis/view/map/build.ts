import { isObject } from '../excerpt.js';
import { sharedPrefix } from '../labels.js';
import { legendOf, type LegendEntry } from '../legend.js';
import { passesFilters } from '../filters.js';
import { optionsFor, type Diagnosed, type ViewRequest } from '../simulated.js';
import { statesOf } from '../states.js';
import { answerOf } from './answer.js';
import { arrange, isSmall, type Arrangement } from './arrange.js';
import { bundlesOf } from './bundles.js';
import { captionFor, fitted, heightFor } from './captions.js';
import { impliedEdges } from './implied.js';
import type { GraphMap, MapEdge, MapFrame, MapNode, Refusal, Side } from './map.js';
import { allNodesOf, partsOf } from './sides.js';

export const MOST_MAP_NODES = 60_000;

const BUNDLE_ENTRY: LegendEntry = { kind: 'text', label: '•→ what a frame needs most' };

/** A module that is renamed or new has a frame on one side only. */
function framesAround(nodes: readonly MapNode[], frames: readonly MapFrame[]): MapFrame[] {
  const used = new Set(nodes.map(({ frame }) => frame));
  for (const frame of used) used.add(frame?.parent);
  return frames.filter((frame) => used.has(frame));
}

/** Every node that the filters let through. `shown` is `base` unless a fix is simulated. */
export function mapOf(
  base: Diagnosed,
  shown: Diagnosed,
  request: ViewRequest,
  side: Side,
  arrangement: Arrangement,
): GraphMap | Refusal {
  const graphs = { before: base.analysis.graph, after: shown.analysis.graph };
  const all = allNodesOf(graphs);
  const wanted = all.filter((node) => passesFilters(node, request) || request.pinned?.includes(node.id));
  if (wanted.length > MOST_MAP_NODES) return { kind: 'too-large', size: wanted.length, limit: MOST_MAP_NODES };
  const prefix = sharedPrefix(wanted);
  const captions = new Map(wanted.map((node) => [node, captionFor(node, isObject(node), prefix)]));
  const implied = impliedEdges(isSmall(wanted) ? wanted : []);
  const places = arrange(graphs, captions, implied, arrangement);

  const stage = side === 'before' ? base : shown;
  const { analysis, summary } = stage;
  const parts = partsOf(graphs, side, shown.moved);
  const answer = answerOf(analysis, summary, optionsFor(stage, stage, request));
  const stateOf = statesOf(analysis, summary);
  const cycleOf = new Map(analysis.cycles.flatMap((cycle) => [...cycle.nodes].map((node) => [node, cycle])));
  const nodes = new Map<string, MapNode>();
  for (const node of parts.nodes) {
    const { id, kind, missing } = node;
    const caption = captions.get(graphs.after.byId.get(id) ?? node);
    const place = places.nodes.get(id);
    if (!caption || !place) continue;
    const mark = parts.marks.get(node);
    const state = mark === 'removed' ? undefined : (parts.states?.get(node) ?? stateOf(node));
    const facts = { onCycle: cycleOf.has(node), isAnswer: !!answer?.ids.has(id), state, mark };
    const height = heightFor(caption.isObject);
    const box = { ...place, y: place.y + (place.height - height) / 2, height };
    nodes.set(id, { id, kind, missing, ...box, ...fitted(caption, place.width), ...facts });
  }
  const edges = parts.edges.flatMap((edge): MapEdge | [] => {
    const [from, to] = [nodes.get(edge.from.id), nodes.get(edge.to.id)];
    if (!from || !to) return [];
    const onCycle = cycleOf.has(edge.from) && cycleOf.get(edge.from) === cycleOf.get(edge.to);
    const { kind, unconfirmed = false } = edge;
    const facts = { mark: parts.marks.get(edge), isAnswer: !!answer?.hasEdge(edge), isImplied: implied.has(edge) };
    return { from, to, kind, onCycle, unconfirmed, ...facts };
  });

  const bundles = answer || isSmall(wanted) ? [] : bundlesOf(edges);
  const drawn = { nodes: [...nodes.values()], edges };
  return {
    kind: 'map',
    width: places.width,
    height: places.height,
    frames: shown.moved ? framesAround(drawn.nodes, places.frames) : places.frames,
    ...drawn,
    bundles,
    answer: answer?.title,
    hidden: all.length - wanted.length,
    legend: [...legendOf({ ...drawn, prefix }), ...(bundles.length ? [BUNDLE_ENTRY] : [])],
  };
}
