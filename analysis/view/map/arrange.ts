import type { Edge, GraphNode } from '../../../parser/index.js';
import type { Graphs } from '../moved.js';
import { heightFor, widthFor, type Caption } from './captions.js';
import { layersByDagre, layersByDepth } from './layers.js';
import { measureAll } from './measure.js';
import { placesOf, type Places } from './places.js';
import { regionTree, type Division } from './region-tree.js';
import type { Cell, Rows } from './rows.js';

/** dagre's time grows much faster than the graph. */
const SMALL = { nodes: 60, edges: 200 };
const LONGEST_RANK = 5;
/** Above and below an object together, for the edges. A small graph shows them all. */
const EDGE_ROOM = { small: 50, large: 14 };
/** A graph that has grown or shrunk by this factor is arranged afresh. */
const OUTGROWN = 1.6;

/** The choices behind a map's places. A map that is given those of the last one keeps them, and adds its own. */
export interface Arrangement {
  /** How many nodes it was begun for. */
  size: number;
  readonly divisions: Map<string, Division>;
  readonly rows: Map<string, Rows>;
}

export const newArrangement = (): Arrangement => ({ size: 0, divisions: new Map(), rows: new Map() });

export function isSmall(nodes: readonly GraphNode[]): boolean {
  if (nodes.length > SMALL.nodes) return false;
  return nodes.reduce((sum, { needs }) => sum + needs.length, 0) <= SMALL.edges;
}

function renewIfOutgrown(arrangement: Arrangement, size: number): void {
  if (size <= arrangement.size * OUTGROWN && size * OUTGROWN >= arrangement.size) return;
  arrangement.size = size;
  arrangement.divisions.clear();
  arrangement.rows.clear();
}

/** Places for the nodes that have captions. */
export function arrange(
  { before, after }: Graphs,
  captions: ReadonlyMap<GraphNode, Caption>,
  implied: ReadonlySet<Edge>,
  arrangement: Arrangement,
): Places {
  const nodes = [...captions.keys()];
  renewIfOutgrown(arrangement, nodes.length);
  const objects = new Set(nodes.filter((node) => captions.get(node)?.isObject));
  const layering = isSmall(nodes)
    ? { layersOf: (members: readonly GraphNode[]) => layersByDagre(members, implied), unbroken: LONGEST_RANK }
    : { layersOf: layersByDepth([...new Set([before.nodes, after.nodes])], objects), unbroken: 1 };
  const edgeRoom = arrangement.size <= SMALL.nodes ? EDGE_ROOM.small : EDGE_ROOM.large;
  const cellOf = (node: GraphNode, width: number): Cell => {
    const isObject = objects.has(node);
    return { id: node.id, width, height: heightFor(isObject) + edgeRoom - (isObject ? 0 : EDGE_ROOM.large) };
  };
  const cellsOf = (members: readonly GraphNode[]): Cell[] => {
    const width = widthFor(members.flatMap((node) => captions.get(node) ?? []));
    return members.map((node) => cellOf(node, width));
  };
  const tree = regionTree(nodes, arrangement.divisions);
  return placesOf(measureAll(tree, { ...layering, cellsOf, rows: arrangement.rows }));
}
