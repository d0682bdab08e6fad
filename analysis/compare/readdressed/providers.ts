// Each object is still managed by the provider configuration that it was.
import {
  nodesOfKind,
  parseAddress,
  providerNodeOf,
  providersGivenTo,
  type Configuration,
  type GraphNode,
} from '../../../parser/index.js';
import type { Difference } from '../difference.js';
import type { Matching } from './matching.js';

const sourcesIn = ({ graph }: Configuration): string[] =>
  nodesOfKind(graph, 'provider').map(({ id }) => parseAddress(id).type);

/** A module without source may use any provider that it can inherit. */
function givesSameProviders({ before, after, newId }: Matching, old: GraphNode, current: GraphNode): boolean {
  const sources = new Set([...sourcesIn(before.configuration), ...sourcesIn(after.configuration)]);
  const givenIn = ({ scopes }: Configuration, { id }: GraphNode): Map<string, string> => {
    const scope = scopes.get(id);
    return scope ? providersGivenTo(scope, sources) : new Map<string, string>();
  };
  const [was, is] = [givenIn(before.configuration, old), givenIn(after.configuration, current)];
  return was.size === is.size && [...was].every(([name, id]) => is.get(name) === newId(id));
}

export function* providerDifferences(matching: Matching): Iterable<Difference> {
  const { before, lostEdges, currentOf } = matching;
  for (const { kind, from, to } of lostEdges) {
    const twin = kind === 'provider' && from.missing !== 'source' ? currentOf(from) : undefined;
    if (twin && providerNodeOf(twin) !== currentOf(to)) yield { kind: 'other-provider', id: from.id };
  }
  for (const call of nodesOfKind(before.configuration.graph, 'module')) {
    const twin = call.missing === 'source' ? currentOf(call) : undefined;
    if (twin && !givesSameProviders(matching, call, twin)) yield { kind: 'other-provider', id: call.id };
  }
}
