// What a scenario's `replace` and `change` name, and how far that can reach.
import { derivedOf, reachable, withoutInstanceKeys, type Configuration, type GraphNode } from '../../parser/index.js';
import { lastHop, undecided, type Doubt } from '../evaluate/index.js';
import { nodeIdOf } from './instances.js';
import type { Instance, Run } from './model.js';
import { opaqueUsersOf } from './opaque-users.js';
import { repetitionOf } from './repetition.js';

function findChosen({ configuration, scenario: { replace, change = [] } }: Run): Set<GraphNode> {
  const ids = [...replace, ...change].map(withoutInstanceKeys);
  return new Set(ids.flatMap((id) => configuration.graph.byId.get(id) ?? []));
}

export const chosenNodes = (run: Run): ReadonlySet<GraphNode> => derivedOf(run, findChosen);

/** Only the worst doubt about a value is kept, so one that does not come from the choice may hide one that does. */
export function comesFromChoice(run: Run, { trail }: Doubt): boolean {
  const origin = run.configuration.graph.byId.get(lastHop(trail)?.node ?? '');
  return !!origin && chosenNodes(run).has(origin);
}

/** The instance, and the module calls around it. */
export function enclosing(instance: Instance): Instance[] {
  const { call } = instance.module;
  return call ? [instance, ...enclosing(call)] : [instance];
}

/** Set when the choice decides whether the instance, or a module call around it, is there. */
export function doubtAboutExisting(run: Run, instance: Instance): Doubt | undefined {
  if (!chosenNodes(run).size) return undefined;
  for (const level of enclosing(instance)) {
    const { doubt, decider } = repetitionOf(run, level.module, level.declaration);
    const deciding = doubt ?? decider?.follows;
    if (deciding && comesFromChoice(run, deciding))
      return undecided({ kind: 'may-not-exist', id: nodeIdOf(instance), decider: deciding.cause }, deciding);
  }
  return undefined;
}

/** All that depends on `starts`. A module without source takes on providers with no edge, so `isChanged` picks those. */
export function downstreamOf(
  configuration: Configuration,
  starts: Iterable<GraphNode>,
  isChanged: (provider: GraphNode) => boolean,
): Set<GraphNode> {
  const reached = reachable(starts, 'neededBy');
  for (const node of reached) {
    if (node.kind !== 'provider' || !isChanged(node)) continue;
    const users = opaqueUsersOf(configuration, node).filter((user) => !reached.has(user));
    for (const next of reachable(users, 'neededBy', ({ from }) => !reached.has(from))) reached.add(next);
  }
  return reached;
}
