import type { Graph, Printout } from '../../../parser/index.js';
import { nodeOfInstance } from '../../timeline/index.js';

export const MOST_SAMPLED = 200;

/** For the first addresses of a printout: 1 where the graph has it, and else 0. */
export function declaredAmong(graph: Graph, { errors, plan, run }: Printout): number[] {
  const named = [...errors.slice(0, MOST_SAMPLED), ...(plan?.changes ?? run?.steps ?? []).slice(0, MOST_SAMPLED)];
  return named.flatMap(({ address }) => (address === undefined ? [] : Number(!!nodeOfInstance(graph, address))));
}

export const averageOf = (shares: readonly number[]): number =>
  shares.reduce((sum, share) => sum + share, 0) / (shares.length || 1);
