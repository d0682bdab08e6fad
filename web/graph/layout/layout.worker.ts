import { expose } from 'comlink';
import type { View } from '../../../analysis/index.js';
import { warmUpDagre, withDagre, withGraphviz } from './engines.js';
import { boxesOf, extentOf, sizeOf, type Layout, type Size } from './geometry.js';
import { ringLayout } from './ring.js';

const MOST_FOR_DAGRE = { nodes: 300, edges: 450 };
/** Up to this many nodes, both directions are tried. */
const MOST_FOR_BOTH_WAYS = 60;
const GAP = 24;

async function layOutLinked(view: View, screen: Size): Promise<Layout> {
  if (view.nodes.length > MOST_FOR_DAGRE.nodes || view.edges.length > MOST_FOR_DAGRE.edges) return withGraphviz(view);
  if (view.nodes.length > MOST_FOR_BOTH_WAYS) return withDagre(view, 'LR');
  const zoomOf = ({ positions }: Layout): number => {
    const { width, height } = extentOf(boxesOf(view.nodes, positions));
    return Math.min(1, screen.width / (width + 80), screen.height / (height + 80));
  };
  const [down, across] = [withDagre(view, 'TB'), withDagre(view, 'LR')];
  return zoomOf(across) > zoomOf(down) ? across : down;
}

/** Nodes with no edge go in rows below the rest. An engine would stack them all in its first rank. */
async function layOut(view: View, screen: Size): Promise<Layout> {
  const ring = ringLayout(view);
  if (ring) return ring;
  const ends = new Set(view.edges.flatMap(({ from, to }) => [from, to]));
  const linked = view.nodes.filter(({ id, group }) => group ?? ends.has(id));
  const loose = view.nodes.filter(({ id, group }) => !group && !ends.has(id));
  const layout = linked.length
    ? await layOutLinked({ ...view, nodes: linked }, screen)
    : { positions: new Map(), routes: new Map() };
  const extent = extentOf(boxesOf(linked, layout.positions));
  const [left, rowWidth] = [extent.x - extent.width / 2, Math.max(extent.width, 110 * Math.sqrt(loose.length), 420)];
  const positions = new Map(layout.positions);
  let [x, y] = [0, extent.y + extent.height / 2 + 80];
  for (const node of loose) {
    const { width } = sizeOf(node);
    if (x && x + width > rowWidth) [x, y] = [0, y + 64 + GAP];
    positions.set(node.id, { x: left + x + width / 2, y });
    x += width + GAP;
  }
  return { positions, routes: layout.routes };
}

const api = { ping: (): void => undefined, layOut };

export type LayoutApi = typeof api;

expose(api);
warmUpDagre();
