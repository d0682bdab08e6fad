import {
  addToGroup,
  distinct,
  idsOf,
  lineageOf,
  outermost,
  reachable,
  type Block,
  type Configuration,
  type GraphNode,
} from '../../../parser/index.js';
import { addToList, createEditBuilder, listed } from '../../editing/index.js';
import { NO_MIGRATION, RISK, type Proposal } from '../proposal.js';
import { editable } from '../editable.js';
import { unfit } from '../unfit.js';
import { withCostsOfWaiting } from './costs.js';
import { entryFor, nameFor, type Wiring } from './entries.js';
import { handIn } from './handing-in.js';

export { withCostsOfWaiting };

/** The entries of the waiter's `depends_on`, and whatever carries them across the borders of modules. */
function entriesOf(wiring: Wiring, waiter: GraphNode, needs: readonly GraphNode[]): string[] {
  const { declared } = wiring.configuration;
  const own = editable(declared[waiter.index]);
  return needs.map((needed) => {
    const { scope, declaration } = declared[needed.index] ?? unfit('it is not declared');
    const home = lineageOf(own.scope).find((each) => lineageOf(scope).includes(each)) ?? own.scope;
    if (home === own.scope) return entryFor(wiring, home, needed, 'depends_on');
    return handIn(wiring, home, own, nameFor(declaration), entryFor(wiring, home, needed, 'value'));
  });
}

/** Whether no call holds both, so that the wait itself is written in the root. */
function meetInRoot(a: GraphNode, b: GraphNode): boolean {
  const outermostCall = ({ module }: GraphNode): string => module.split('.', 2).join('.');
  return !a.module || outermostCall(a) !== outermostCall(b);
}

function summaryOf({ added }: Wiring): string {
  if (!added.size) return 'Only the order changes.';
  return 'Only the order changes. A new output or variable carries the wait across the module’s border, so the rest of the module is not held back.';
}

/** The narrowest `depends_on` that makes each of `waiters` wait for all of `needs`, in whichever modules they are. */
export function addWaits(
  configuration: Configuration,
  waiters: readonly GraphNode[],
  needs: readonly GraphNode[],
): Proposal {
  const blocked = reachable(waiters, 'neededBy');
  if (needs.some((needed) => blocked.has(needed))) unfit('that would make a cycle');
  const builder = createEditBuilder(configuration.files);
  const wiring: Wiring = { configuration, builder, added: new Map(), blocked };
  const last = outermost(needs, 'needs');
  // A block in a module that is called twice is two waiters.
  const byBlock = new Map<Block, string[]>();
  for (const waiter of waiters) {
    const { block, references } = editable(configuration.declared[waiter.index]).declaration;
    const written = references.filter(({ role }) => role === 'depends_on').map(({ target }) => target);
    const entries = entriesOf(wiring, waiter, last).filter((entry) => !written.includes(entry));
    for (const entry of entries) addToGroup(byBlock, block, entry);
  }
  for (const [block, entries] of byBlock) addToList(builder, block, 'depends_on', distinct(entries));
  const waiterIds = idsOf(waiters);
  const neededIds = idsOf(last);
  const who = waiters.length > 2 ? `all ${waiters.length}` : listed(waiterIds);
  const proposal: Proposal = {
    kind: 'add-depends-on',
    subject: `${waiterIds[0] ?? ''}-${neededIds[0] ?? ''}`,
    builder,
    leavesOtherRoots: waiters.every((waiter) => last.every((needed) => meetInRoot(waiter, needed))),
    risk: RISK.sameValues,
    safety: 'safe',
    migration: NO_MIGRATION,
    title: `Make ${who} wait for ${listed(neededIds, 3)}`,
    summary: summaryOf(wiring),
    costs: [],
  };
  return withCostsOfWaiting(proposal, configuration, waiters, last);
}
