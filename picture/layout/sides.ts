import type { View, Views } from '../../analysis/index.js';
import { groupBy } from '../../parser/index.js';
import type { Size } from '../geometry.js';
import { sizeOf } from '../text.js';

// Before, Changes and After share one layout, so that boxes keep their places. It needs room for what any of them shows.

export function boxSizes({ changes, before, after }: Views, wrap: number): Map<string, Size> {
  const forms = groupBy(
    [changes, before, after].flatMap((view) => view?.nodes ?? []),
    ({ id }) => id,
  );
  return new Map([...forms].map(([id, nodes]) => [id, sizeOf(nodes, wrap)]));
}

/** The changes, with the steps of the loop as it was, and the edges that were missing. */
export function allSides({ changes, before }: Views): View {
  const former = new Map(before?.edges.map((edge) => [edge.id, edge]));
  const edges = changes.edges.map((edge) => {
    const { step, missing, bundle } = former.get(edge.id) ?? {};
    return { ...edge, step: edge.step ?? step, ...(missing && { missing, bundle }) };
  });
  for (const { id } of edges) former.delete(id);
  return { ...changes, edges: [...edges, ...former.values()] };
}
