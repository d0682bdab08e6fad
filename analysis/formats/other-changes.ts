import type { ChangeReport, PlanReport } from '../diagnosis/index.js';

const GRAVEST_FIRST = ['replace', 'delete', 'read', 'update', 'forget'];

function rankOf({ actions }: ChangeReport): number {
  const rank = GRAVEST_FIRST.indexOf(actions.length > 1 ? 'replace' : (actions[0] ?? ''));
  return rank < 0 ? GRAVEST_FIRST.length : rank;
}

/** Those that are neither a first cause nor follow from one, the gravest first. */
export function unexplainedChanges({ firstCauses }: PlanReport, changes: readonly ChangeReport[]): ChangeReport[] {
  const explained = new Set(firstCauses.flatMap(({ node, effects }) => [node, ...effects]));
  const others = changes.filter(({ because: [node = ''] }) => !explained.has(node));
  return others.sort((a, b) => rankOf(a) - rankOf(b));
}
