import type { Graph } from '../../parser/index.js';
import { ancestorsOf } from './folding.js';
import type { View } from './view.js';

/** Both views in one, with what only one of the graphs has marked. The rest is as it is after. */
export function compareViews(
  before: View,
  after: View,
  graphs: { readonly before: Graph; readonly after: Graph },
): View {
  const hasPath = ({ byId }: Graph, path: readonly string[]): boolean =>
    path.slice(1).every((to, i) => byId.get(path[i] ?? '')?.needs.some((edge) => edge.to.id === to));
  const idsOf = (parts: readonly { id: string }[]): Set<string> => new Set(parts.map(({ id }) => id));
  const [nodeIds, groupIds] = [idsOf(after.nodes), idsOf(after.groups)];
  const [oldEdgeIds, edgeIds] = [idsOf(before.edges), idsOf(after.edges)];
  const isFoldedAway = (path: string | undefined): boolean =>
    ancestorsOf(path ?? '').some((ancestor) => nodeIds.has(ancestor));
  const nodes = [
    ...after.nodes.map((node) =>
      node.folded || graphs.before.byId.has(node.id) ? node : { ...node, mark: 'added' as const },
    ),
    ...before.nodes
      .filter(({ id, group }) => !nodeIds.has(id) && !groupIds.has(id) && !isFoldedAway(group))
      .map((node) => ({
        ...node,
        onCycle: false,
        mark: node.folded || graphs.after.byId.has(node.id) ? undefined : ('removed' as const),
      })),
  ];
  const drawn = new Set(nodes.map(({ id }) => id));
  const edges = [
    ...after.edges.map((edge) =>
      oldEdgeIds.has(edge.id) || hasPath(graphs.before, edge.path) ? edge : { ...edge, mark: 'added' as const },
    ),
    ...before.edges
      .filter(({ id }) => !edgeIds.has(id))
      .map((edge) => ({
        ...edge,
        label: '',
        onCycle: false,
        mark: hasPath(graphs.after, edge.path) ? undefined : ('removed' as const),
      })),
  ];
  return {
    nodes,
    edges: edges.filter(({ from, to }) => drawn.has(from) && drawn.has(to)),
    groups: [...after.groups, ...before.groups.filter(({ id }) => !groupIds.has(id) && !isFoldedAway(id))],
    hidden: after.hidden,
  };
}
