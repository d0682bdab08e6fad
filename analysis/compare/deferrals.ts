// A value that is no longer known at plan time replaces whatever cannot be updated.
import { referencesOf, type Edge, type GraphNode } from '../../parser/index.js';
import { effectOfChange } from '../knowledge/index.js';
import { isIgnored, timingOf } from '../predict/index.js';
import type { Difference, Intent, Revisions } from './difference.js';
import { edgesUsing } from './uses.js';

/** The lookups that were read during plan, and now wait or have become resources. */
function deferred({ before, after }: Revisions, { becomes }: Intent, gainedEdges: readonly Edge[]): GraphNode[] {
  const formerId = ({ id }: GraphNode): string =>
    becomes && `.${id}`.endsWith(`.${becomes.to}`) ? id.slice(0, -becomes.to.length) + becomes.from : id;
  return [...new Set(gainedEdges.map(({ from }) => from))].filter((node) => {
    const old = before.configuration.graph.byId.get(formerId(node));
    if (old?.kind !== 'data' || timingOf(before.run, old).read !== 'plan') return false;
    return node.kind === 'resource' || timingOf(after.run, node).read !== 'plan';
  });
}

export function* replacedByDeferral(
  revisions: Revisions,
  intent: Intent,
  gainedEdges: readonly Edge[],
): Iterable<Difference> {
  const { declared } = revisions.after.configuration;
  for (const edge of edgesUsing(deferred(revisions, intent, gainedEdges))) {
    const reader = edge.from.kind === 'resource' ? declared[edge.from.index]?.declaration : undefined;
    if (!reader || edge.kind !== 'implicit') continue;
    const names = referencesOf(edge).flatMap(({ role, holder }) => (role === 'argument' ? holder.name : []));
    const argument = names.find(
      (name) => effectOfChange(reader.type, name) === 'replace' && !isIgnored(reader.block, name),
    );
    if (argument) yield { kind: 'replaced-when-deferred', id: edge.from.id, argument };
  }
}
