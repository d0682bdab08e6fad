// What a new wait brings with it.
import { reachable, type Configuration, type Edge, type GraphNode } from '../../../parser/index.js';
import { lifecycleOf, listed } from '../../editing/index.js';
import { createdFirst, uniqueArgumentsIn } from '../../impact/index.js';
import { inheritedCalls } from '../../predict/index.js';
import { assuming, distinct, type Proposal } from '../proposal.js';

const isExplicit = ({ kind }: Edge): boolean => kind === 'explicit';

/** A read is deferred by a change at or anywhere behind these. Behind a resource that it names, nothing counts. */
function gatesOf({ graph, declared }: Configuration, read: GraphNode): GraphNode[] {
  const block = declared[read.index]?.declaration.block;
  const hasConditions = !!block && !!lifecycleOf(block)?.blocks.length;
  const own = read.needs.filter(
    (edge) => hasConditions || (isExplicit(edge) && !/^(resource|data)$/.test(edge.to.kind)),
  );
  const inherited = [...inheritedCalls(graph, read).keys()].flatMap(({ needs }) => needs.filter(isExplicit));
  return [...own, ...inherited].map(({ to }) => to);
}

/** The data sources that a change of `needed` will defer once `waiters` wait for it, and does not defer yet. */
function readsDeferredBy(configuration: Configuration, waiters: readonly GraphNode[], needed: GraphNode): GraphNode[] {
  const held = reachable(waiters, 'neededBy');
  const heldAlready = reachable([needed], 'neededBy');
  return [...held].filter((node) => {
    if (node.kind !== 'data' || node.needs.some(({ to }) => to === needed)) return false;
    if (waiters.includes(node)) return true;
    const gates = gatesOf(configuration, node);
    return gates.some((gate) => held.has(gate)) && !gates.some((gate) => heldAlready.has(gate));
  });
}

const idsOf = (nodes: readonly GraphNode[]): string[] => nodes.map(({ id }) => id);

function deferralCost(
  configuration: Configuration,
  waiters: readonly GraphNode[],
  needs: readonly GraphNode[],
): string[] {
  const reads = distinct(needs.flatMap((needed) => readsDeferredBy(configuration, waiters, needed)));
  if (!reads.length) return [];
  const cause = needs.length > 1 ? 'one of these' : listed(idsOf(needs));
  return [`Whenever ${cause} changes, ${listed(idsOf(reads))} ${reads.length > 1 ? 'are' : 'is'} read during apply.`];
}

function holdsName({ declared }: Configuration, { index }: GraphNode): boolean {
  const declaration = declared[index]?.declaration;
  return !!declaration && uniqueArgumentsIn(declaration).length > 0;
}

/** The proposal, with what follows once `waiters` wait for `needs`. */
export function withCostsOfWaiting(
  proposal: Proposal,
  configuration: Configuration,
  waiters: readonly GraphNode[],
  needs: readonly GraphNode[],
): Proposal {
  const costs = [...proposal.costs, ...deferralCost(configuration, waiters, needs)];
  // `create_before_destroy` spreads to all that its resource waits for.
  const flagged = createdFirst(configuration);
  const [origin] = waiters.flatMap((waiter) => flagged.get(waiter) ?? []);
  const before = origin ? [...reachable(needs, 'needs')] : [];
  const heirs = before.filter((node) => node.kind === 'resource' && !flagged.has(node));
  if (!heirs.length) return { ...proposal, costs };
  const spread = `${listed(idsOf(heirs), 3)} ${heirs.length > 1 ? 'take' : 'takes'} on \`create_before_destroy\` from \`${origin ?? ''}\`.`;
  const named = idsOf(heirs.filter((heir) => holdsName(configuration, heir)));
  const assumption = `It assumes that ${listed(named, 3)} will not be replaced under the same name or address, which the old object then still holds.`;
  return assuming({ ...proposal, costs: [spread, ...costs] }, named.length ? [assumption] : []);
}
