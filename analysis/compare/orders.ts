// A reference that an edit takes out may have been all that ordered two resources.
import { reachable, type Edge, type GraphNode } from '../../parser/index.js';
import type { Difference, Revisions } from './difference.js';
import { edgesUsing } from './uses.js';

export function* lostOrders({ before, after }: Revisions, lostEdges: readonly Edge[]): Iterable<Difference> {
  const losers = lostEdges.map(({ from }) => from);
  const isObject = ({ kind }: GraphNode): boolean => kind === 'resource' || kind === 'module';
  const users = edgesUsing(losers.filter((node) => !isObject(node))).map(({ from }) => from);
  const sources = [
    ...reachable(
      lostEdges.map(({ to }) => to),
      'needs',
    ),
  ].filter(({ kind }) => kind === 'resource');
  for (const { id } of new Set([...losers, ...users].filter(isObject))) {
    const [old, current] = [before, after].map(({ configuration: { graph } }) => {
      const node = graph.byId.get(id);
      return new Set([...reachable(node ? [node] : [], 'needs')].map((each) => each.id));
    });
    const targets = sources.map((each) => each.id).filter((each) => old?.has(each) && !current?.has(each));
    if (targets.length) yield { kind: 'lost-order', id, targets };
  }
}
