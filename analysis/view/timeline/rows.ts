import type { TimedStep } from '../../diagnosis/index.js';
import { lengthOf } from '../../timeline/index.js';
import { byStart, memberOf, partOf, partsOf, type Member, type Part } from './parts.js';

/** A run of up to so many steps has a row for each. */
const MOST_UNFOLDED = 80;
const ROOM = { top: 40, inside: 100 };
/** So many of the failed, the unfinished and the critical steps stand outside the folds, the longest first. */
const MOST_KEPT_OUT = { failed: 12, unfinished: 6, critical: 24 };
/** A critical step that took less of the run than this is too short to see, and stays in its fold. */
const LEAST_SHARE = 0.002;

/** A run's steps, sorted once into those that always have a row and those that fold. */
export interface SortedSteps {
  readonly keptOut: readonly Member[];
  readonly folding: readonly Member[];
}

export interface TimelineRow {
  /** Stays through edits, and while other rows open and close. */
  readonly id: string;
  readonly address: string;
  /** The address without the modules that the row above it names. */
  readonly name: string;
  /** How many open rows hold it. */
  readonly depth: number;
  /** In the order of their start. Only a fold has several. */
  readonly steps: readonly TimedStep[];
  readonly fold?: 'open' | 'closed' | undefined;
  /** Set where the name is only that of the first of several that began one after the other. */
  readonly isSlice?: true | undefined;
}

export function sortSteps(steps: readonly TimedStep[], isUnfolded = false): SortedSteps {
  const members = steps.toSorted((a, b) => a.start - b.start).map(memberOf);
  if (isUnfolded || steps.length <= MOST_UNFOLDED) return { keptOut: members, folding: [] };
  const longest = (most: number, counts: (step: TimedStep) => unknown): Member[] =>
    members
      .filter(({ step }) => counts(step))
      .sort((a, b) => b.step.seconds - a.step.seconds)
      .slice(0, most);
  const end = lengthOf(steps);
  const keptOut = new Set([
    ...longest(MOST_KEPT_OUT.failed, ({ outcome }) => outcome === 'failed'),
    ...longest(MOST_KEPT_OUT.unfinished, ({ outcome }) => outcome === 'unfinished'),
    ...longest(MOST_KEPT_OUT.critical, ({ isCritical, seconds }) => isCritical && seconds >= LEAST_SHARE * end),
  ]);
  return { keptOut: [...keptOut], folding: members.filter((member) => !keptOut.has(member)) };
}

/** The modules that a part's name shows, and that the rows inside it can leave out. */
function modulesNamedBy({ address, members }: Part): string {
  const modules = members[0]?.holders.slice(0, -1) ?? [];
  const named = modules.findLast((holder) => `${address}.`.startsWith(`${holder}.`));
  return named ? `${named}.` : '';
}

function idOf({ address, members, isSlice }: Part): string {
  const step = members[0]?.step;
  if (members.length > 1 || !step) return isSlice ? `${address}…` : address;
  return [address, step.action, step.deposed].filter(Boolean).join(' ');
}

interface Pending {
  readonly part: Part;
  readonly above?: { readonly row: TimelineRow; readonly modules: string };
}

/** The rows from top to bottom. `isOpen` is asked of each fold that is reached. */
export function rowsOf(
  { keptOut, folding }: SortedSteps,
  isOpen: (id: string, steps: readonly TimedStep[]) => boolean = () => false,
): TimelineRow[] {
  const top = [...keptOut.map(partOf), ...partsOf(folding, ROOM.top)].sort(byStart);
  const pending = top.map((part): Pending => ({ part })).reverse();
  const rows: TimelineRow[] = [];
  const uses = new Map<string, number>();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { part, above } = next;
    const { address, members, isSlice } = part;
    const path = above ? `${above.row.id}/${idOf(part)}` : idOf(part);
    // A log may show one step twice, as after a retry.
    const earlier = uses.get(path) ?? 0;
    uses.set(path, earlier + 1);
    const id = earlier ? `${path} ${earlier + 1}` : path;
    const steps = members.map(({ step }) => step);
    const fold = steps.length === 1 ? undefined : isOpen(id, steps) ? 'open' : 'closed';
    const name = above && address.startsWith(above.modules) ? address.slice(above.modules.length) : address;
    const row: TimelineRow = { id, address, name, depth: above ? above.row.depth + 1 : 0, steps, fold, isSlice };
    rows.push(row);
    if (fold !== 'open') continue;
    const modules = (!isSlice && modulesNamedBy(part)) || (above?.modules ?? '');
    for (const inner of partsOf(members, ROOM.inside).toReversed())
      pending.push({ part: inner, above: { row, modules } });
  }
  return rows;
}

/** The folds to open for the first step that is sought. None if one has a row already, or a fold holds nothing else. */
export function foldsAround(sorted: SortedSteps, isSought: (step: TimedStep) => boolean): string[] {
  if (sorted.keptOut.some(({ step }) => isSought(step))) return [];
  const first = sorted.folding.find(({ step }) => isSought(step))?.step;
  if (!first) return [];
  const rows = rowsOf(sorted, (_, steps) => steps.includes(first) && !steps.every(isSought));
  return rows.filter(({ fold }) => fold === 'open').map(({ id }) => id);
}
