import type { Edge } from '../../parser/index.js';
import type { Link } from './edges.js';
import { shortened } from './labels.js';
import type { ViewEdge } from './view.js';

function stepOf({ from, cause, sites: [site] }: Edge, index: number): ViewEdge['step'] {
  if (cause.kind === 'order') return { number: index + 1, attribute: cause.flag ? 'create_before_destroy' : '' };
  const isPlain = from.kind === 'output';
  const attribute = site && from.kind !== 'local' && !isPlain ? site.attribute.split('.').slice(-2).join('.') : '';
  return { number: index + 1, attribute: shortened(attribute) };
}

/** Numbers the links that are steps of a loop, as the text does. */
export function alongLoop(links: readonly Link[], loop: readonly Edge[]): Link[] {
  const steps = new Map(loop.map((edge, i) => [edge, stepOf(edge, i)]));
  return links.map((link) => {
    const [edge, another] = link.steps;
    return edge && !another && !link.bundle && steps.has(edge) ? { ...link, step: steps.get(edge) } : link;
  });
}

/** The links between neighbours in a chain. */
export function alongChain(links: readonly Link[], ids: readonly string[], isNumbered: boolean): Link[] {
  const positions = new Map(ids.map((id, i) => [id, i]));
  return links.flatMap((link) => {
    const [from = NaN, to = NaN] = [positions.get(link.from), positions.get(link.to)];
    const [edge] = link.steps;
    if (!isNumbered) return Math.abs(to - from) === 1 ? link : [];
    return edge && to === from + 1 ? { ...link, step: stepOf(edge, from) } : [];
  });
}
