import { shortestPath, strongComponents, type Edge } from '../../../parser/index.js';
import type { ApplyBuild, Wait } from '../build.js';
import { draw } from '../draw.js';

/** Terraform tries these edges in a random order. Trying both ends of the list shows whether the order matters. */
export type TrialOrder = 'forwards' | 'backwards';

/** Leaves out each edge between two providers that would close a loop. Returns whether there was one. */
export function dropLoopsBetweenProviders(build: ApplyBuild, trialOrder: TrialOrder): boolean {
  if (!build.waits.some(({ isOptional }) => isOptional)) return false;
  const { graph, optional } = draw(build, build.waits);
  const dropped = new Set<Wait | undefined>();
  for (const component of strongComponents(graph.nodes).filter(({ length }) => length > 1)) {
    const members = new Set(component);
    const doubtful = component.flatMap(({ needs }) =>
      needs.filter((edge) => optional.has(edge) && members.has(edge.to)),
    );
    const absent = new Set(doubtful);
    const isPresent = (edge: Edge): boolean => members.has(edge.to) && !absent.has(edge);
    for (const edge of trialOrder === 'forwards' ? doubtful : doubtful.toReversed()) {
      if (shortestPath(edge.to, (node) => node === edge.from, isPresent)) dropped.add(optional.get(edge));
      else absent.delete(edge);
    }
  }
  build.waits = build.waits.filter((wait) => !dropped.has(wait));
  return dropped.size > 0;
}
