import type { GraphNode } from '../../../parser/index.js';
import type { Analysis } from '../../diagnosis/index.js';
import { isObject } from '../excerpt.js';
import { sharedPrefix } from '../labels.js';
import { legendOf } from '../legend.js';
import { passesFilters } from '../project.js';
import { optionsFor, type ViewRequest } from '../simulated.js';
import { statesOf, type Facts } from '../states.js';
import { answerOf } from './answer.js';
import { bundlesOf } from './bundles.js';
import { captionFor, fitted, sizesFor, type Caption } from './captions.js';
import { layersByDagre, layersByDepth } from './layers.js';
import type { GraphMap, MapEdge, MapNode, Refusal, Side } from './map.js';
import { placesOf, type Places } from './places.js';
import { regionTree, type Division } from './regions.js';
import type { Cell, Rows } from './rows.js';
import { allNodesOf, partsOf, type Graphs } from './sides.js';

export const MOST_MAP_NODES = 50_000;
/** dagre's time grows much faster than the graph. */
const MOST_FOR_DAGRE = { nodes: 60, edges: 200 };

interface Stage {
  readonly analysis: Analysis;
  readonly summary: Facts;
}

/** The choices behind a map's places. A map that is given those of the last one keeps them, and adds its own. */
export interface Arrangement {
  readonly divisions: Map<string, Division>;
  readonly rows: Map<string, Rows>;
}

export const newArrangement = (): Arrangement => ({ divisions: new Map(), rows: new Map() });

function arrange(graphs: Graphs, captions: ReadonlyMap<GraphNode, Caption>, { divisions, rows }: Arrangement): Places {
  const nodes = [...captions.keys()];
  const edgeCount = nodes.reduce((sum, { needs }) => sum + needs.length, 0);
  const isSmall = nodes.length <= MOST_FOR_DAGRE.nodes && edgeCount <= MOST_FOR_DAGRE.edges;
  const objects = new Set(nodes.filter((node) => captions.get(node)?.isObject));
  const layersOf = isSmall
    ? layersByDagre
    : layersByDepth([...new Set([graphs.before.nodes, graphs.after.nodes])], objects);
  const cellsOf = (members: readonly GraphNode[]): Cell[] => {
    const sizes = sizesFor(members.flatMap((node) => captions.get(node) ?? []));
    return sizes.map((size, i) => ({ id: members[i]?.id ?? '', ...size }));
  };
  return placesOf(regionTree(nodes, divisions), { layersOf, cellsOf, rows });
}

/** Every node that the filters let through. `shown` is `base` unless a fix is simulated. */
export function mapOf(
  base: Stage,
  shown: Stage,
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
  const places = arrange(graphs, captions, arrangement);

  const stage = side === 'before' ? base : shown;
  const { analysis, summary } = stage;
  const parts = partsOf(graphs, side);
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
    const state = mark === 'removed' ? undefined : stateOf(node);
    const facts = { onCycle: cycleOf.has(node), isAnswer: !!answer?.ids.has(id), state, mark };
    nodes.set(id, { id, kind, missing, ...place, ...fitted(caption, place.width), ...facts });
  }
  const edges = parts.edges.flatMap((edge): MapEdge | [] => {
    const [from, to] = [nodes.get(edge.from.id), nodes.get(edge.to.id)];
    if (!from || !to) return [];
    const onCycle = cycleOf.has(edge.from) && cycleOf.get(edge.from) === cycleOf.get(edge.to);
    const { kind, unconfirmed = false } = edge;
    return { from, to, kind, onCycle, unconfirmed, mark: parts.marks.get(edge), isAnswer: !!answer?.hasEdge(edge) };
  });

  const drawn = { nodes: [...nodes.values()], edges };
  return {
    kind: 'map',
    width: places.width,
    height: places.height,
    frames: places.frames,
    ...drawn,
    bundles: bundlesOf(edges),
    answer: answer?.title,
    hidden: all.length - wanted.length,
    legend: legendOf({ ...drawn, prefix }),
  };
}
