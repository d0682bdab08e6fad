// The changes that a branch brings, in the words that every format shares.
import { remembered, withoutInstanceKeys } from '../../parser/index.js';
import type { ForetoldChange, Summary } from '../diagnosis/index.js';
import { counted, listed, withCommas } from '../editing/index.js';
import { ACTIONS, type Action } from '../review/index.js';
import { where } from './wording.js';

/** One change, told once for all the instances and roots that have it. */
export interface ChangeEntry {
  readonly change: ForetoldChange;
  readonly addresses: readonly string[];
  readonly roots: readonly string[];
  readonly explanation: string;
}

export type RootChanges = readonly (readonly [root: string, changes: readonly ForetoldChange[]])[];

export const changesByRoot = (summaries: readonly Summary[]): RootChanges =>
  summaries.map(({ root, since }) => [root, since?.changes ?? []]);

/** Whether it may change only because another object does, or may. */
const isFarDoubt = ({ action, follows, reason }: ForetoldChange): boolean =>
  action === 'may-change' && !!follows && reason !== 'unknown-effect';

/** Whether an object is lost, or may be. */
export function isGrave(change: ForetoldChange): boolean {
  return change.action === 'destroy' || change.action === 'replace' || (!!change.mayDestroy && !isFarDoubt(change));
}

function explanationFor(change: ForetoldChange, addresses: ReadonlySet<string>): string {
  if (change.action === 'move' && addresses.size > 1) return `The first was \`${change.movedFrom ?? ''}\`.`;
  if (new Set([...addresses].map(withoutInstanceKeys)).size === 1) return change.explanation;
  return isFarDoubt(change) ? 'They read what may change, and could be updated or replaced.' : change.explanation;
}

function rankOf(change: ForetoldChange): number {
  const { action, isRefused } = change;
  return isRefused ? -1 : ACTIONS.indexOf(action) + (action === 'may-change' && !isGrave(change) ? 1.5 : 0);
}

/** One cause that takes many blocks along, such as a module call that is gone, is told once for them all. */
function keyOf(change: ForetoldChange): string {
  const { action, reason, location, firstCause, explanation, movedFrom, mayDestroy } = change;
  if (isFarDoubt(change)) return JSON.stringify(firstCause.location);
  if (action === 'move' && withoutInstanceKeys(movedFrom ?? '') === withoutInstanceKeys(change.address))
    return JSON.stringify([action, location]);
  const isOfMany = reason === 'block' || reason.startsWith('provider') || action === 'move';
  const words = movedFrom ? [reason, mayDestroy] : withoutInstanceKeys(explanation);
  const isOwnLine = firstCause.kind === 'edit' && !isOfMany;
  return JSON.stringify([action, words, isOfMany ? '' : location, isOwnLine ? '' : firstCause.location]);
}

/** The worst first, and of one kind what the branch edits before what follows from that. */
export function changeEntriesOf(byRoot: RootChanges): ChangeEntry[] {
  const groups = new Map<string, { change: ForetoldChange; addresses: Set<string>; roots: Set<string> }>();
  for (const [root, changes] of byRoot) {
    for (const change of changes) {
      const group = remembered(groups, keyOf(change), () => ({
        change,
        addresses: new Set<string>(),
        roots: new Set<string>(),
      }));
      group.addresses.add(change.address);
      group.roots.add(root);
    }
  }
  const entries = [...groups.values()].map((group) => ({
    ...group,
    addresses: [...group.addresses],
    roots: [...group.roots],
    explanation: explanationFor(group.change, group.addresses),
  }));
  return entries.sort((a, b) => rankOf(a.change) - rankOf(b.change) || a.change.chain.length - b.change.chain.length);
}

/** With code between backticks: `` `aws_subnet.a` (3 instances) ``, or the first few of several blocks. */
export function subjectOfEntry({ addresses }: ChangeEntry): string {
  const blocks = [...new Set(addresses.map(withoutInstanceKeys))];
  const [only, another] = blocks;
  if (another !== undefined || addresses.length <= 2) return listed(addresses.length <= 2 ? addresses : blocks, 2);
  return `\`${only ?? ''}\` (${counted(addresses.length, 'instance')})`;
}

/** What stands before the place of the first cause, where that is not the block itself. */
export function causeLabel({ firstCause: { kind, node }, address, follows = '', reason }: ForetoldChange): string {
  if (kind === 'removed') return 'Was at';
  if (kind === 'file') return 'First cause: the file';
  const isNamed = reason === 'block' || [address, follows].map(withoutInstanceKeys).includes(node);
  return isNamed || kind === 'other-root' || kind === 'provider-version' ? '' : `First cause: \`${node}\`,`;
}

/** Whether its action and its place say it all: the block is new, or gone. */
export const isSelfEvident = ({ reason, renamedTo, hasPreventDestroy, movedFrom }: ForetoldChange): boolean =>
  reason === 'block' && !renamedTo && !hasPreventDestroy && !movedFrom;

/** The place of the first cause, for a change that needs no explanation. */
export const briefPlace = ({ firstCause }: ForetoldChange, write: (place: string) => string): string =>
  (firstCause.kind === 'removed' ? 'was at ' : '') + write(where(firstCause.location));

export const actionWord = (action: Action): string => action.replace('-', ' ');

/** `1 to destroy, 2 may change`, the worst first. Empty where nothing changes. */
export function changeCounts(changes: readonly ForetoldChange[]): string {
  const parts = ACTIONS.flatMap((action) => {
    const { length } = changes.filter((change) => change.action === action);
    return length ? `${withCommas(length)} ${action === 'may-change' ? 'may change' : `to ${action}`}` : [];
  });
  if (changes.length && changes.every(({ action }) => action === 'move'))
    return `${withCommas(changes.length)} moved, nothing else changes`;
  return (changes.some(({ isRefused }) => isRefused) ? 'The plan fails: ' : '') + parts.join(', ');
}

/** The first line of a report. A cycle stops any plan, so it goes first. */
export function withChangeCounts(status: string, counts: string, hasCycles: boolean): string {
  if (!counts) return status;
  return hasCycles ? `${status}. Then ${counts.replace(/^T/, 't')}` : `${counts}. ${status}`;
}

export const countsOfAll = (summaries: readonly Summary[]): string =>
  changeCounts(summaries.flatMap(({ since }) => since?.changes ?? []));
