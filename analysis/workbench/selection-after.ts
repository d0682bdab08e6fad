// The selection follows what is moved, forwards and backwards through the history.
import { selectedIds, selectionOf, type Selection } from '../sharing/index.js';
import { readdressing, type Moved } from '../view/index.js';
import type { Workspace } from './workbench.js';

function movesIn({ applied, simulation }: Workspace): Moved[] {
  return [...applied, ...simulation.map(({ consequences }) => consequences)].flatMap((step) => step?.moved ?? []);
}

/** What goes to another root is no longer there to be selected. */
function forwards(ids: readonly string[], { addresses, intoRoot }: Moved): string[] {
  const newIdOf = readdressing(addresses);
  return intoRoot === undefined ? ids.map((id) => newIdOf(id) ?? id) : ids.filter((id) => newIdOf(id) === undefined);
}

function backwards(ids: readonly string[], moved: Moved): readonly string[] {
  if (moved.intoRoot !== undefined) return ids;
  return forwards(ids, { ...moved, addresses: moved.addresses.map(({ from, to }) => ({ from: to, to: from })) });
}

/** The selection of `before`, for a workspace that has some moves more or fewer. */
export function selectionAfter(before: Workspace, after: Workspace): Selection | undefined {
  const [were, are] = [movesIn(before), movesIn(after)];
  if (before.selection?.kind !== 'node' || were.length === are.length) return before.selection;
  const undone = were.slice(are.length).reduceRight(backwards, selectedIds(before.selection));
  return selectionOf(are.slice(were.length).reduce(forwards, undone));
}
