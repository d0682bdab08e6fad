import { certainCycleAmong, type Cycle, type Examined } from '../cycles/index.js';
import { overlap, rebased, type TextEdit } from '../editing/index.js';
import { toFix, type Fix } from './fix.js';
import { knotOf, MOST_TRIALS, refactorsFor, sizeOf } from './fixes.js';
import type { Original } from './other-roots.js';
import { propose, RISK, type Proposal } from './proposal.js';
import { outcomeOf, Unfit } from './unfit.js';
import { editsOf, tryOut, type Trial } from './trial.js';

interface Option {
  readonly proposal: Proposal;
  readonly edits: readonly TextEdit[];
}

interface Choice extends Option {
  readonly cycle: Cycle;
  /** What to try if this leaves the cycle standing. */
  readonly others: readonly Option[];
}

/** In the order that a cycle's fixes are ranked in. A risky one needs a trial of its own, and is left out. */
function optionsFor(before: Examined, cycle: Cycle): Option[] {
  const knot = knotOf(before, cycle);
  const options: Option[] = [];
  for (const refactor of refactorsFor(knot)) {
    let tried = 0;
    for (const { attempt } of refactor(knot)) {
      if (++tried > MOST_TRIALS) break;
      const proposal = propose(attempt);
      if (proposal && proposal.risk < RISK.unproved) options.push({ proposal, edits: editsOf(before, proposal) });
    }
  }
  return options
    .filter(({ edits }) => edits.length)
    .sort((a, b) => a.proposal.risk - b.proposal.risk || sizeOf(a.edits) - sizeOf(b.edits));
}

function firstChoice(cycle: Cycle, [first, ...others]: readonly Option[]): Choice[] {
  return first ? [{ ...first, cycle, others }] : [];
}

/** Those that edit different lines. They must set out to do the same, or one would excuse what another changes. */
function compatible(choices: readonly Choice[]): Choice[] {
  const movesOf = (choice: Choice | undefined): string =>
    String([choice?.proposal.moves, !choice?.proposal.standInFor]);
  const taken: TextEdit[] = [];
  return choices.filter((choice) => {
    const collides = choice.edits.some((edit) => taken.some((other) => overlap(edit, other)));
    if (collides || movesOf(choice) !== movesOf(choices[0])) return false;
    taken.push(...choice.edits);
    return true;
  });
}

function tryTogether(before: Original, choices: readonly Choice[]): Trial | undefined {
  const [first] = choices;
  if (!first) return undefined;
  const all: Proposal = { ...first.proposal, rebuilds: choices.flatMap(({ proposal }) => proposal.rebuilds ?? []) };
  const edits = choices.flatMap((choice) => choice.edits);
  const trial = outcomeOf(() => tryOut(before, all, edits));
  // What the proof adds to a fix's costs cannot be told apart in a batch.
  return trial instanceof Unfit || trial.proposal !== all ? undefined : trial;
}

/** Whether a whole knot is gone, or a loop that is part of a bigger one is broken. */
function isUndone({ members }: Cycle, isWholeKnot: boolean, after: Examined, knotted: ReadonlySet<string>): boolean {
  if (isWholeKnot) return !members.some((id) => knotted.has(id));
  const nodes = new Set(members.flatMap((id) => after.configuration.graph.byId.get(id) ?? []));
  return !certainCycleAmong([...nodes], ({ to }) => nodes.has(to));
}

/** Each fix's edits build on those before it. */
function inSequence(choices: readonly Choice[], resolves: boolean): Fix[] {
  const earlier: TextEdit[] = [];
  return choices.map(({ proposal, edits }) => {
    const fix = toFix(
      proposal,
      edits.map((edit) => rebased(edit, earlier)),
      resolves,
    );
    earlier.push(...edits);
    return fix;
  });
}

/**
 * Fixes for many cycles that share no node, from a few trials in all: one by one, the work grows with the square of
 * their number. `cycles` are whole knots, or else loops of one. What does not go together is left for the next round.
 */
export function fixesTogether(
  before: Original,
  cycles: readonly Cycle[],
): { fixes: Fix[]; edits: readonly TextEdit[] } {
  const areWholeKnots = cycles.every((cycle) => before.cycles.includes(cycle));
  let choices = compatible(cycles.flatMap((cycle) => firstChoice(cycle, optionsFor(before, cycle))));
  while (choices.length > 1) {
    const trial = tryTogether(before, choices);
    if (!trial) {
      choices = choices.slice(0, choices.length >> 1);
      continue;
    }
    const knotted = new Set(trial.after.cycles.flatMap(({ members }) => members));
    const failed = new Set(choices.filter(({ cycle }) => !isUndone(cycle, areWholeKnots, trial.after, knotted)));
    if (!failed.size) return { fixes: inSequence(choices, areWholeKnots), edits: trial.edits };
    choices = compatible(choices.flatMap((each) => (failed.has(each) ? firstChoice(each.cycle, each.others) : each)));
  }
  return { fixes: [], edits: [] };
}
