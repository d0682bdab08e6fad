// What a branch does besides changing objects: to the roots, their outputs, their faults and their edges.
import { addToGroup, remembered } from '../../parser/index.js';
import { ALL_ROOTS, type ReviewReport, type Summary } from '../diagnosis/index.js';
import { counted, listed, withCommas } from '../editing/index.js';
import { changesByRoot } from './review.js';

export const UNSEEN_NOTE = 'Foretold from source, as if the old revision were applied. Drift and state are not seen.';

export const isAffected = (review: ReviewReport): boolean =>
  !!review.isNewRoot ||
  !!review.unforetold ||
  review.caveats.length + review.changes.length + review.changedOutputs.length + review.changedInputsFrom.length > 0;

function unforetoldNotes(summaries: readonly Summary[]): string[] {
  const roots = new Map<string, string[]>();
  for (const { root, since } of summaries)
    if (since?.unforetold) remembered(roots, since.unforetold, () => []).push(root);
  const of = (names: readonly string[]): string => (summaries.length > 1 ? ` of ${listed(names)}` : '');
  return [...roots].map(([why, names]) => `The plan${of(names)} cannot be foretold, because ${why}.`);
}

/** Each is said once, for all the roots that have it. */
function caveatNotes(summaries: readonly Summary[]): string[] {
  const roots = new Map<string, string[]>();
  for (const { root, since } of summaries) for (const caveat of since?.caveats ?? []) addToGroup(roots, caveat, root);
  return [...roots].map(([caveat, names]) => (summaries.length > 2 ? `In ${listed(names)}: ${caveat}` : caveat));
}

/** An object that one root gives up and another gets under the same address. No plan carries it over. */
function crossingNotes(summaries: readonly Summary[]): string[] {
  const changes = summaries.flatMap(({ root, since }) => (since?.changes ?? []).map((change) => ({ root, change })));
  const created = new Map(
    changes.flatMap(({ root, change }) => (change.action === 'create' ? [[change.address, root]] : [])),
  );
  const crossings = new Map<string, string[]>();
  for (const { root, change } of changes) {
    const to = change.isBlockGone && !change.renamedTo ? created.get(change.address) : undefined;
    if (to !== undefined) addToGroup(crossings, `from \`${root}\` to \`${to}\``, change.address);
  }
  return [...crossings].map(
    ([way, addresses]) =>
      `Moved ${way}, it seems: ${listed(addresses, 2)}. Carry the state over before either root is applied, and nothing need be lost or created.`,
  );
}

/** Sentences on the roots and their outputs, which follow the changes. */
export function reviewNotes(summaries: readonly Summary[]): string[] {
  const { affectedRoots = [], deletedRoots = [] } = summaries[0]?.since ?? {};
  const isRepository = summaries[0]?.root === ALL_ROOTS;
  const added = summaries.filter(({ since }) => since?.isNewRoot).map(({ root }) => root);
  const outputs = isRepository || added.length ? [] : (summaries[0]?.since?.changedOutputs ?? []);
  const notes = [...caveatNotes(summaries), ...unforetoldNotes(summaries), ...crossingNotes(summaries)];
  const hasChanges = changesByRoot(summaries).some(([, changes]) => changes.length);
  const isIdle = !affectedRoots.length && !deletedRoots.length && !notes.length;
  return [
    ...(isIdle ? ['Nothing changes.'] : notes),
    ...(isRepository && affectedRoots.length && !hasChanges && !notes.length && !added.length
      ? ['Only outputs change.']
      : []),
    ...(deletedRoots.length
      ? [
          `Deleted: ${listed(deletedRoots, 10)}. No plan destroys what a deleted root holds, so its objects stay, unmanaged.`,
        ]
      : []),
    ...(added.length
      ? [
          isRepository
            ? `New, and taken to have an empty state: ${listed(added, 10)}.`
            : 'This root is new, and taken to have an empty state.',
        ]
      : []),
    ...(outputs.length ? [`${outputs.length > 1 ? 'The outputs' : 'The output'} ${listed(outputs)} may change.`] : []),
    ...(isRepository && affectedRoots.length
      ? [
          `${counted(affectedRoots.length, 'root')} to apply${affectedRoots.length > 1 ? ', in this order' : ''}: ${listed(affectedRoots, 20)}.`,
        ]
      : []),
  ];
}

/** `1 cycle gone`. Empty where the branch mends nothing. */
export function mendedByBranch(summaries: readonly Summary[]): string {
  const cycles = summaries.reduce((sum, { since }) => sum + (since?.removedCycles ?? 0), 0);
  const places = new Map<string, number>();
  for (const { rule, places: count } of summaries.flatMap(({ since }) => since?.mendedFindings ?? []))
    places.set(rule, (places.get(rule) ?? 0) + count);
  const findings = [...places].map(([rule, count]) => `${counted(count, `\`${rule}\` finding`)} gone`);
  return [...(cycles ? [`${counted(cycles, 'cycle')} gone`] : []), ...findings].join(', ');
}

/** `3 edges added, 1 removed`. Empty where there are none. */
export function edgeCounts(summaries: readonly Summary[]): string {
  const sum = (side: 'addedEdges' | 'removedEdges'): number =>
    summaries.reduce((total, { since }) => total + (since?.[side].length ?? 0), 0);
  const [added, removed] = [sum('addedEdges'), sum('removedEdges')];
  if (!added) return removed ? `${counted(removed, 'edge')} removed` : '';
  return `${counted(added, 'edge')} added${removed ? `, ${withCommas(removed)} removed` : ''}`;
}
