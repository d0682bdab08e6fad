import type { Files } from '../../parser/index.js';
import { choicesOf } from '../sharing/index.js';
import { applyChange, changeBetween, pathsIn } from './files-change.js';
import type { Action, Step, Workbench, Workspace } from './workbench.js';

const LONGEST_HISTORY = 2000;
const NO_FILES: Files = new Map();

function stepBetween(action: Action, from: Workspace, to: Workspace): Step {
  const isWhole = action === 'open';
  return {
    action,
    files: changeBetween(isWhole ? NO_FILES : from.files, to.files),
    choices: choicesOf(to),
    opened: isWhole || from.opened !== to.opened ? changeBetween(to.files, to.opened) : undefined,
    origin: isWhole ? to.origin : undefined,
    applied: isWhole || from.applied !== to.applied ? to.applied : undefined,
    notUtf8: isWhole ? to.notUtf8 : undefined,
    withheld: isWhole || from.withheld !== to.withheld ? to.withheld : undefined,
  };
}

function take(from: Workbench, step: Step): Workbench {
  const isWhole = step.action === 'open';
  const files = applyChange(isWhole ? NO_FILES : from.files, step.files);
  return {
    ...from,
    ...choicesOf(step.choices),
    files,
    selection: isWhole ? undefined : from.selection,
    opened: step.opened ? applyChange(files, step.opened) : from.opened,
    origin: step.origin ?? from.origin,
    applied: step.applied ?? from.applied,
    notUtf8: step.notUtf8 ?? from.notUtf8,
    withheld: step.withheld ?? (isWhole ? [] : from.withheld),
    revision: from.revision + 1,
  };
}

/** Makes a change as one step of the history. Edits are offsets into the old text, so it ends the simulation. */
export function record(bench: Workbench, action: Action, change: Partial<Workspace>): Workbench {
  const next = { ...bench, simulation: [], ...change, revision: bench.revision + 1 };
  return { ...next, past: [...bench.past, stepBetween(action, next, bench)].slice(-LONGEST_HISTORY), future: [] };
}

/** Makes one step of the last two. One that changes nothing in the end is none. */
export function joinLastSteps(bench: Workbench): Workbench {
  const [first, second] = bench.past.slice(-2);
  if (!first || !second) return bench;
  const joined = stepBetween(first.action, bench, take(take(bench, second), first));
  return { ...bench, past: [...bench.past.slice(0, -2), ...(pathsIn(joined.files).length ? [joined] : [])] };
}

/** What Undo would take back. */
export function lastAction({ simulation, past }: Workbench): Action | undefined {
  return simulation.length ? 'simulate' : past.at(-1)?.action;
}

export function undo(bench: Workbench): Workbench {
  const { simulation, past, future, revision } = bench;
  const step = past.at(-1);
  if (simulation.length) {
    const last = simulation.findLastIndex(({ isJoined }) => !isJoined);
    const earlier = { ...bench, simulation: simulation.slice(0, Math.max(0, last)), revision: revision + 1 };
    return { ...earlier, future: [...future, stepBetween('simulate', earlier, bench)] };
  }
  if (!step) return bench;
  const earlier = take(bench, step);
  return { ...earlier, past: past.slice(0, -1), future: [...future, stepBetween(step.action, earlier, bench)] };
}

export function redo(bench: Workbench): Workbench {
  const { past, future } = bench;
  const step = future.at(-1);
  if (!step) return bench;
  const later = { ...take(bench, step), future: future.slice(0, -1) };
  return step.action === 'simulate' ? later : { ...later, past: [...past, stepBetween(step.action, later, bench)] };
}
