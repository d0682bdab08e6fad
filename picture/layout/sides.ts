import type { View, ViewNode, Views } from '../../analysis/index.js';
import { addToGroup } from '../../parser/index.js';
import type { Size } from '../geometry.js';
import { sizeOf } from '../text.js';

// Before, Changes and After share one layout, so that boxes keep their places. It needs room for what any of them shows.

export function boxSizes({ changes, before, after }: Views, wrap: number): Map<string, Size> {
  const forms = new Map<string, ViewNode[]>();
  for (const node of [changes, before, after].flatMap((view) => view?.nodes ?? [])) addToGroup(forms, node.id, node);
  return new Map([...forms].map(([id, nodes]) => [id, sizeOf(nodes, wrap)]));
}

/** The changes, with the steps of the loop as it was. */
export function allSides({ changes, before }: Views): View {
  const former = new Map(before?.edges.map(({ id, step }) => [id, step]));
  return { ...changes, edges: changes.edges.map((edge) => ({ ...edge, step: edge.step ?? former.get(edge.id) })) };
}
