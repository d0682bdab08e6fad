import type { TextEdit } from '../editing/index.js';
import { choicesOf, simulatedFiles, type Choices, type SimulatedStep, type Inputs } from '../sharing/index.js';
import { patchBase } from './changes.js';
import { changeBetween } from './files-change.js';
import { record } from './history.js';
import { filesAfterSimulation } from './simulated-moves.js';
import type { Step, Workbench } from './workbench.js';

/** Steps to stack on the simulation, which Undo takes back as one. Their edits fit the revision that they were made for, and no other. */
export interface Offer {
  readonly revision: number;
  /** The root that they were found for, which the workspace may so far have left to the default. */
  readonly root?: string | undefined;
  readonly steps: readonly SimulatedStep[];
}

/** The stacked steps as edits of the files themselves. */
export function editsOfSimulation(inputs: Pick<Inputs, 'files' | 'simulation'>): readonly TextEdit[] {
  return changeBetween(inputs.files, simulatedFiles(inputs)).edits;
}

/** The step in which the user last turned away from a root with a simulation, if no file has changed since. */
function stepLeaving({ past }: Workbench, root: string | undefined): Step | undefined {
  const sinceLastEdit = past.slice(past.findLastIndex(({ action }) => action !== 'choose') + 1);
  return sinceLastEdit.findLast(({ choices }) => choices.root === root && choices.simulation.length);
}

/**
 * Fixes that were found for one root or one set of values say nothing of another. So such a choice sets the simulation
 * aside as a step of the history, and coming back to that root brings it back. No other choice is a step.
 */
export function choose(bench: Workbench, choices: Partial<Omit<Choices, 'simulation'>>): Workbench {
  const endsSimulation = bench.simulation.length > 0 && ('root' in choices || 'varFiles' in choices);
  const chosen = endsSimulation
    ? record(bench, 'choose', choices)
    : { ...bench, ...choices, revision: bench.revision + 1 };
  const left = 'root' in choices ? stepLeaving(chosen, choices.root) : undefined;
  return left ? { ...chosen, ...choicesOf(left.choices), past: chosen.past.filter((step) => step !== left) } : chosen;
}

function withSimulation(bench: Workbench, simulation: readonly SimulatedStep[]): Workbench {
  const future = bench.future.filter(({ action }) => action !== 'simulate');
  return { ...bench, simulation, future, revision: bench.revision + 1 };
}

export function simulate(bench: Workbench, { revision, root = bench.root, steps }: Offer): Workbench {
  if (revision !== bench.revision || !steps.length) return bench;
  const joined = steps.map((step, i) => (i ? { ...step, isJoined: true } : step));
  return withSimulation({ ...bench, root }, [...bench.simulation, ...joined]);
}

export function discardSimulation(bench: Workbench): Workbench {
  return bench.simulation.length ? withSimulation(bench, []) : bench;
}

/** Writes the simulation that the user has seen into the files. A what-if has no edits, and is dropped. */
export function applySimulation(bench: Workbench, { revision, steps }: Offer): Workbench {
  const fixes = steps.filter(({ edits }) => edits.length);
  if (revision !== bench.revision || !fixes.length) return bench;
  const applied = fixes.map(({ title, consequences }) => ({ title, costs: [], ...consequences }));
  return record({ ...bench, simulation: [] }, 'apply', {
    files: filesAfterSimulation(bench),
    opened: patchBase(bench),
    applied: [...bench.applied, ...applied],
  });
}

/** Turns the simulation of a plan's way out to another of its runs. */
export function showRun(bench: Workbench, run: number): Workbench {
  const last = bench.simulation.at(-1);
  return last?.run === undefined || last.run === run
    ? bench
    : withSimulation(bench, bench.simulation.with(-1, { ...last, run }));
}
