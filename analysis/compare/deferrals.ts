// A value that is no longer known at plan time replaces whatever cannot be updated.
import { referencesOf, type Edge, type GraphNode } from '../../parser/index.js';
import { effectOfChange, isReplacing } from '../knowledge/index.js';
import { argumentsOf, doubtsOf, instancesOfNode, isIgnored, timingOf, type Run } from '../predict/index.js';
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

/** A lookup that waits still gives what it was asked for, such as its `name`. */
function staysKnown(run: Run, reader: GraphNode, argument: string): boolean {
  const instances = instancesOfNode(run, reader);
  return instances.length > 0 && instances.every((instance) => !doubtsOf(argumentsOf(instance)).has(argument));
}

function forcingArgument({ configuration, run }: Revisions['after'], edge: Edge): string | undefined {
  const reader = edge.from.kind === 'resource' ? configuration.declared[edge.from.index] : undefined;
  if (!reader || edge.kind !== 'implicit') return undefined;
  const places = referencesOf(edge).flatMap(({ role, attribute }) => (role === 'argument' ? attribute : []));
  return places.find((place) => {
    const path = place.split('.');
    const [argument = ''] = path;
    if (!isReplacing(effectOfChange(run.given.runtime.schemas, reader, path))) return false;
    return !isIgnored(reader.declaration.block, argument) && !staysKnown(run, edge.from, argument);
  });
}

export function* replacedByDeferral(
  revisions: Revisions,
  intent: Intent,
  gainedEdges: readonly Edge[],
): Iterable<Difference> {
  for (const edge of edgesUsing(deferred(revisions, intent, gainedEdges))) {
    const argument = forcingArgument(revisions.after, edge);
    if (argument) yield { kind: 'replaced-when-deferred', id: edge.from.id, argument };
  }
}
