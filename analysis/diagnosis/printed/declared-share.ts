import { parseAddress, withoutInstanceKeys, type Graph, type Printout } from '../../../parser/index.js';

export const MOST_SAMPLED = 200;

function declares(graph: Graph, address: string): boolean {
  const node = graph.byId.get(withoutInstanceKeys(address));
  if (node) return !node.missing;
  // What a module without source holds is not known.
  const [call] = parseAddress(address).module;
  return !!call && graph.byId.get(`module.${call.name}`)?.missing === 'source';
}

/** For the first addresses of a printout: 1 where the graph has it, and else 0. */
export function declaredAmong(graph: Graph, { errors, plan, run }: Printout): number[] {
  const named = [...errors.slice(0, MOST_SAMPLED), ...(plan?.changes ?? run?.steps ?? []).slice(0, MOST_SAMPLED)];
  return named.flatMap(({ address }) => (address === undefined ? [] : Number(declares(graph, address))));
}

export const averageOf = (shares: readonly number[]): number =>
  shares.reduce((sum, share) => sum + share, 0) / (shares.length || 1);
