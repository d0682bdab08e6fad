// The prerequisites that no path in the graph gives.
import { addToGroup, reachable, remembered, waitsFor, type GraphNode } from '../../../parser/index.js';
import type { Prerequisite } from '../../knowledge/index.js';
import type { DeclaredNode } from '../own-nodes.js';
import type { RuleContext } from '../rule.js';
import { matchesIn, type Match } from './candidates.js';

export interface Unmet {
  readonly row: Prerequisite;
  readonly waiter: DeclaredNode;
  readonly needs: readonly DeclaredNode[];
}

function unmetOf({ row, waiter, candidates }: Match): Unmet {
  const waiting = candidates.filter(({ needed }) => !waitsFor(waiter.node, needed.node));
  const served = candidates.flatMap((each) => (row.needsEach || waiting.includes(each) ? [] : each.shared));
  const lacking = waiting.filter(({ shared }) => shared.some((each) => !served.includes(each)));
  // What waits for the waiter cannot come first, and was surely not meant to.
  const needs = lacking.map(({ needed }) => needed).filter(({ node }) => !waitsFor(node, waiter.node));
  return { row, waiter, needs };
}

/** Who waits for another that lacks the same wait gets it with that one's fix, and is not named. */
function withoutFollowers(all: readonly Unmet[]): Unmet[] {
  const lackers = new Map<GraphNode, GraphNode[]>();
  for (const { row, waiter, needs } of all)
    for (const { node } of row.isRare ? [] : needs) addToGroup(lackers, node, waiter.node);
  const followers = new Map<GraphNode, Set<GraphNode>>();
  const followersOf = (needed: GraphNode): Set<GraphNode> =>
    remembered(followers, needed, () => {
      const waiters = lackers.get(needed) ?? [];
      const next = (waiters.length > 1 ? waiters : []).flatMap(({ neededBy }) => neededBy.map(({ from }) => from));
      return reachable(next, 'neededBy');
    });
  return all.map((unmet) => ({
    ...unmet,
    needs: unmet.needs.filter(({ node }) => !followersOf(node).has(unmet.waiter.node)),
  }));
}

export function unmetPrerequisites(context: RuleContext, isWanted: (unmet: Unmet) => boolean): Unmet[] {
  const matches = [...matchesIn(context)].filter(({ waiter }) => !context.onCycles.has(waiter.node));
  const unmet = matches.map(unmetOf).filter((each) => each.needs.length && isWanted(each));
  return withoutFollowers(unmet).filter(({ needs }) => needs.length);
}
