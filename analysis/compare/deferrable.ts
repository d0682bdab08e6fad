// A new wait changes no value by itself. It may only defer a read.
import { reachable, remembered, type Configuration, type Edge, type GraphNode } from '../../parser/index.js';
import { gatesOf } from '../predict/index.js';
import type { Revisions } from './difference.js';

const isRead = ({ kind }: GraphNode): boolean => kind === 'data' || kind === 'ephemeral';

const idsOf = (nodes: Iterable<GraphNode>): string[] => [...nodes].map(({ id }) => id);

function gatedBy(configuration: Configuration, id: string): GraphNode[] {
  const read = configuration.graph.byId.get(id);
  return read ? gatesOf(configuration, read).map(({ to }) => to) : [];
}

function hasMoreBehind(old: readonly GraphNode[], current: readonly GraphNode[]): boolean {
  const known = new Set(idsOf(reachable(old, 'needs')));
  return idsOf(reachable(current, 'needs')).some((id) => !known.has(id));
}

/** The reads that gain a wait, or that look behind what they name and now find more there. */
export function deferrableBy({ before, after }: Revisions, gainedEdges: readonly Edge[]): GraphNode[] {
  const waiters = new Set(gainedEdges.map(({ from }) => from));
  // The reads of one module mostly have the same gates.
  const byGates = new Map<string, boolean>();
  const findsMore = ({ id }: GraphNode): boolean => {
    const [old, current] = [gatedBy(before.configuration, id), gatedBy(after.configuration, id)];
    return remembered(byGates, JSON.stringify([idsOf(old), idsOf(current)]), () => hasMoreBehind(old, current));
  };
  const reads = [...reachable(waiters, 'neededBy')].filter(isRead);
  return reads.filter((read) => waiters.has(read) || findsMore(read));
}
