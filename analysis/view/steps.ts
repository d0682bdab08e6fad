import type { Edge } from '../../parser/index.js';
import type { Arrow } from './edges.js';
import { shortened } from './labels.js';
import type { ViewEdge } from './view.js';

function stepOf({ from, cause, sites: [site] }: Edge, index: number): ViewEdge['step'] {
  if (cause.kind === 'order') return { number: index + 1, attribute: cause.flag ? 'create_before_destroy' : '' };
  const isPlain = from.kind === 'output';
  const attribute = site && from.kind !== 'local' && !isPlain ? site.attribute.split('.').slice(-2).join('.') : '';
  return { number: index + 1, attribute: shortened(attribute) };
}

/** Numbers the arrows that are steps of a loop, as the text does. */
export function alongLoop(arrows: readonly Arrow[], loop: readonly Edge[]): Arrow[] {
  const steps = new Map(loop.map((edge, i) => [edge, stepOf(edge, i)]));
  return arrows.map((arrow) => {
    const [edge, another] = arrow.steps;
    return edge && !another && !arrow.bundle && steps.has(edge) ? { ...arrow, step: steps.get(edge) } : arrow;
  });
}

/** The arrows between neighbours in a chain. */
export function alongChain(arrows: readonly Arrow[], ids: readonly string[], isNumbered: boolean): Arrow[] {
  const positions = new Map(ids.map((id, i) => [id, i]));
  return arrows.flatMap((arrow) => {
    const [from = NaN, to = NaN] = [positions.get(arrow.from), positions.get(arrow.to)];
    const [edge] = arrow.steps;
    if (!isNumbered) return Math.abs(to - from) === 1 ? arrow : [];
    return edge && to === from + 1 ? { ...arrow, step: stepOf(edge, from) } : [];
  });
}
