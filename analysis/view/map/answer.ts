import type { Edge, GraphNode } from '../../../parser/index.js';
import type { Analysis } from '../../diagnosis/index.js';
import { excerptOf, isObject } from '../excerpt.js';
import type { Facts } from '../states.js';
import type { ViewOptions } from '../view.js';

export interface Answer {
  readonly title: string;
  readonly ids: ReadonlySet<string>;
  readonly hasEdge: (edge: Edge) => boolean;
}

const idsOf = (nodes: Iterable<GraphNode>): Set<string> => new Set([...nodes].map(({ id }) => id));

/** What the view shows, without the neighbours that it adds to a loop, and however long. */
export function answerOf(analysis: Analysis, facts: Facts, options: ViewOptions): Answer | undefined {
  const { kind, title, nodes = [] } = excerptOf(analysis, facts, options, (node) => !!options.values || isObject(node));
  if (kind === 'whole') return undefined;
  if (kind === 'loop') {
    const loop = new Set(analysis.cycles[options.cycle ?? 0]?.loop);
    return { title, ids: idsOf([...loop].map(({ from }) => from)), hasEdge: (edge) => loop.has(edge) };
  }
  if (kind === 'chain') {
    const positions = new Map(options.chain?.ids.map((id, i) => [id, i]));
    const positionOf = ({ id }: GraphNode): number => positions.get(id) ?? NaN;
    const hasEdge = ({ from, to }: Edge): boolean => Math.abs(positionOf(from) - positionOf(to)) === 1;
    return { title, ids: new Set(positions.keys()), hasEdge };
  }
  const ids = idsOf(nodes);
  return { title, ids, hasEdge: ({ from, to, kind }) => kind !== 'structure' && ids.has(from.id) && ids.has(to.id) };
}
