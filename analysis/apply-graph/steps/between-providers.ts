import { knotsOfSeveral, shortestPath, type Edge } from '../../../parser/index.js';
import type { ApplyBuild, Wait } from '../build.js';
import { draw } from '../draw.js';

/**
 * Two extremes of Terraform's random order, which show whether it matters. Forwards, the required edges come before the
 * optional ones. Backwards they come after, so an optional edge stays although a required one then closes its loop.
 * A number is the seed of an order between them.
 */
export type TrialOrder = 'forwards' | 'backwards' | number;

/** The optional edges of one loop go first, or another optional edge could take their place and hide that loop. */
function backwards(required: readonly Edge[], optional: readonly Edge[], isInside: (edge: Edge) => boolean): Edge[] {
  const [closing] = required;
  const loop = new Set(closing && shortestPath(closing.to, (node) => node === closing.from, isInside));
  const onLoop = optional.filter((edge) => loop.has(edge));
  const others = optional.filter((edge) => !loop.has(edge));
  return [...onLoop, ...others.toReversed(), ...required];
}

/** Terraform takes the destroyers in a random order, and each one's dependencies in turn. */
function shuffledBy(seed: number, edges: readonly Edge[]): Edge[] {
  const rank = ({ to }: Edge): number => Math.sin(seed * 1000 + to.index * to.index);
  return edges.toSorted((a, b) => rank(a) - rank(b));
}

/** Leaves out each edge between two providers that would close a loop. Returns whether there was one. */
export function dropLoopsBetweenProviders(build: ApplyBuild, trialOrder: TrialOrder): boolean {
  if (!build.waits.some(({ shuffled }) => shuffled === 'optional')) return false;
  const { graph, shuffled } = draw(build, build.waits);
  const isOptional = (edge: Edge): boolean => shuffled.get(edge)?.shuffled === 'optional';
  const dropped = new Set<Wait | undefined>();
  for (const component of knotsOfSeveral(graph)) {
    const members = new Set(component);
    const isInside = (edge: Edge): boolean => members.has(edge.to);
    const edges = component.flatMap(({ needs }) => needs.filter((edge) => shuffled.has(edge) && isInside(edge)));
    const required = edges.filter((edge) => !isOptional(edge));
    const optional = edges.filter(isOptional);
    let trials = [...required, ...optional];
    if (trialOrder === 'backwards') trials = backwards(required, optional, isInside);
    else if (trialOrder !== 'forwards') trials = shuffledBy(trialOrder, edges);
    const absent = new Set(edges);
    const isPresent = (edge: Edge): boolean => isInside(edge) && !absent.has(edge);
    for (const edge of trials) {
      const isLeftOut = isOptional(edge) && shortestPath(edge.to, (node) => node === edge.from, isPresent);
      if (isLeftOut) dropped.add(shuffled.get(edge));
      else absent.delete(edge);
    }
  }
  build.waits = build.waits.filter((wait) => !dropped.has(wait));
  return dropped.size > 0;
}
