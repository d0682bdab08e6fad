import { hasPath } from './edges.js';
import type { Graphs } from './moved.js';
import type { Mark, View, ViewEdge, ViewNode } from './view.js';

const idsOf = (parts: readonly { id: string }[]): Set<string> => new Set(parts.map(({ id }) => id));

/** Both views in one, with what only one of the graphs has marked. The rest is as it is after. */
export function compareViews(before: View, after: View, graphs: Graphs): View {
  const [nodeIds, groupIds] = [idsOf(after.nodes), idsOf(after.groups)];
  const [oldEdgeIds, edgeIds] = [idsOf(before.edges), idsOf(after.edges)];
  const hasFolds = after.nodes.some(({ fold }) => fold);
  // What is still there, but not drawn after, may be inside a folded group, and must not be drawn twice.
  const former = before.nodes
    .filter(({ id, fold }) => !nodeIds.has(id) && !fold && !(hasFolds && graphs.after.byId.has(id)))
    .map((node): ViewNode => ({
      ...node,
      lacksWait: undefined,
      onCycle: false,
      mark: graphs.after.byId.has(node.id) ? undefined : 'removed',
    }));
  const formerGroups = new Set(former.map(({ group }) => group));
  for (const { id, group } of before.groups.toReversed()) if (formerGroups.has(id)) formerGroups.add(group);
  const isFoldedAfter = (group: string | undefined): boolean =>
    group !== undefined && (nodeIds.has(group) || isFoldedAfter(before.groups.find(({ id }) => id === group)?.group));
  const nodes = [
    ...after.nodes.map((node): ViewNode =>
      node.fold || graphs.before.byId.has(node.id) ? node : { ...node, mark: 'added' },
    ),
    ...former.filter(({ group }) => !isFoldedAfter(group)),
  ];
  const edges = [
    ...after.edges.map((edge): ViewEdge =>
      edge.missing !== undefined || oldEdgeIds.has(edge.id) || hasPath(graphs.before, edge)
        ? edge
        : { ...edge, mark: 'added' },
    ),
    ...before.edges
      .filter(({ id, missing }) => !edgeIds.has(id) && !missing)
      .map((edge): ViewEdge => ({
        ...edge,
        step: undefined,
        onCycle: false,
        mark: hasPath(graphs.after, edge) ? undefined : 'removed',
      })),
  ];
  const drawn = idsOf(nodes);
  return {
    ...after,
    // Its loop may be gone by now, or be another.
    title: before.excerpt === 'loop' ? 'What the simulation changes' : before.title,
    nodes,
    edges: edges.filter(({ from, to }) => drawn.has(from) && drawn.has(to)),
    groups: [
      ...after.groups,
      ...before.groups.filter(({ id }) => formerGroups.has(id) && !groupIds.has(id) && !isFoldedAfter(id)),
    ],
  };
}

/** A missing edge that the simulation adds takes the added one's id, and so its route: it is seen to turn into it. */
function mendedIn(changes: View, before: View): ViewEdge[] {
  const ends = ({ from, to }: ViewEdge): string => `${from}\n${to}`;
  const added = new Map(changes.edges.filter(({ mark }) => mark === 'added').map((edge) => [ends(edge), edge.id]));
  const [drawn, stillMissing] = [idsOf(changes.nodes), idsOf(changes.edges)];
  return before.edges
    .filter(({ id, from, to, missing }) => missing && !stillMissing.has(id) && drawn.has(from) && drawn.has(to))
    .map((edge) => ({ ...edge, id: added.get(ends(edge)) ?? edge.id }));
}

/** One side of a comparison: its boxes and edges, without those marked `absent`, as that side's own view has them. */
export function sideOf(changes: View, own: View, absent: Mark): View {
  const nodes = new Map(own.nodes.map((node) => [node.id, node]));
  const edges = new Map(own.edges.map((edge) => [edge.id, edge]));
  return {
    ...changes,
    nodes: changes.nodes
      .filter(({ mark }) => mark !== absent)
      .map((node) => ({ ...(nodes.get(node.id) ?? node), group: node.group, mark: undefined })),
    edges: [
      ...changes.edges
        .filter(({ mark }) => mark !== absent)
        .map((edge) => edges.get(edge.id) ?? { ...edge, step: undefined, onCycle: false, mark: undefined }),
      ...(absent === 'added' ? mendedIn(changes, own) : []),
    ],
  };
}
