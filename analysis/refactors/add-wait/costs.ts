// What a new wait brings with it.
import { distinct, idsOf, reachable, type Configuration, type GraphNode } from '../../../parser/index.js';
import { listed } from '../../editing/index.js';
import { createdFirst, uniqueArgumentsIn } from '../../impact/index.js';
import { gatesOf } from '../../predict/index.js';
import { assuming, type Proposal } from '../proposal.js';

/** The data sources that a change of `needed` will defer once `waiters` wait for it, and does not defer yet. */
function readsDeferredBy(configuration: Configuration, waiters: readonly GraphNode[], needed: GraphNode): GraphNode[] {
  const held = reachable(waiters, 'neededBy');
  const heldAlready = reachable([needed], 'neededBy');
  return [...held].filter((node) => {
    if (node.kind !== 'data' || node.needs.some(({ to }) => to === needed)) return false;
    if (waiters.includes(node)) return true;
    const gates = gatesOf(configuration, node).map(({ to }) => to);
    return gates.some((gate) => held.has(gate)) && !gates.some((gate) => heldAlready.has(gate));
  });
}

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
