// The picture of a simulation with moves: a moved box is drawn once, where it arrives.
import type { GraphNode } from '../../parser/index.js';
import { withCommas } from '../editing/index.js';
import { compareViews, sideOf } from './compare.js';
import { withLeaving, type OtherRoot } from './leaving.js';
import { isStillThere, wasThere, type Graphs, type MovedNodes } from './moved.js';
import type { Projection } from './project.js';
import type { View, ViewEdge, ViewNode } from './view.js';

const endsOf = ({ path }: ViewEdge): { from: string; to: string } => ({ from: path[0] ?? '', to: path.at(-1) ?? '' });

/** What the view before has to add to the one after: all but the boxes that move, and the dependencies that last. */
function withoutMoved(before: View, graphs: Graphs, moved: MovedNodes): View {
  const { newIds, leaving } = moved;
  const isLost = (edge: ViewEdge): boolean =>
    !leaving.has(edge.from) && !leaving.has(edge.to) && !isStillThere(graphs, moved, endsOf(edge));
  return {
    ...before,
    nodes: before.nodes.filter(({ id }) => !newIds.has(id) && !leaving.has(id)),
    edges: before.edges
      .filter(isLost)
      .map((edge) => ({ ...edge, from: newIds.get(edge.from) ?? edge.from, to: newIds.get(edge.to) ?? edge.to })),
  };
}

/** A folded group counts as moved if all in it is, and otherwise says how much is. */
function asMoved(node: ViewNode, members: readonly GraphNode[], { oldIds }: MovedNodes): ViewNode {
  const count = members.filter(({ id }) => oldIds.has(id)).length;
  if (!count) return node;
  if (count === members.length) return { ...node, mark: undefined, state: 'moved' };
  return { ...node, remark: [`${withCommas(count)} moved`, node.remark].filter(Boolean).join(', ') };
}

/** There is no side for before: a box has one place, and only the source's own picture has it where it was. */
export function compareMoved(
  before: View,
  { view: after, members }: Projection,
  graphs: Graphs,
  moved: MovedNodes,
  roots: readonly OtherRoot[],
): { readonly changes: View; readonly after: View } {
  const plain = compareViews(withoutMoved(before, graphs, moved), after, graphs);
  const view: View = {
    ...plain,
    nodes: plain.nodes.map((node) => asMoved(node, members.get(node.id) ?? [], moved)),
    edges: plain.edges.map((edge) =>
      edge.mark === 'added' && wasThere(graphs, moved, endsOf(edge)) ? { ...edge, mark: undefined } : edge,
    ),
  };
  const asBefore = ({ id }: GraphNode): GraphNode | [] => graphs.before.byId.get(moved.oldIds.get(id) ?? id) ?? [];
  const former = new Map([...members].map(([id, nodes]) => [id, nodes.flatMap(asBefore)]));
  const changes = roots.length ? withLeaving({ view, members: former }, before, roots) : view;
  return { changes, after: sideOf(view, after, 'removed') };
}
