import type { TextEdit } from '../editing/index.js';
import { simulatedFiles, type Choices, type SimulatedStep, type Inputs } from '../sharing/index.js';
import { patchBase } from './changes.js';
import { changeBetween } from './files-change.js';
import { record } from './history.js';
import type { Workbench } from './workbench.js';

/** Steps to stack on the simulation. Their edits fit the revision that they were made for, and no other. */
export interface Offer {
  readonly revision: number;
  readonly steps: readonly SimulatedStep[];
}

/** The stacked steps as edits of the files themselves. */
export function editsOfSimulation(inputs: Pick<Inputs, 'files' | 'simulation'>): readonly TextEdit[] {
  return changeBetween(inputs.files, simulatedFiles(inputs)).edits;
}

/** Choices are no steps of the history. Fixes that were found for one root or one set of values say nothing of another. */
export function choose(bench: Workbench, choices: Partial<Omit<Choices, 'simulation'>>): Workbench {
  const endsSimulation = 'root' in choices || 'varFiles' in choices;
  return { ...bench, ...choices, simulation: endsSimulation ? [] : bench.simulation, revision: bench.revision + 1 };
}

function withSimulation(bench: Workbench, simulation: readonly SimulatedStep[]): Workbench {
  const future = bench.future.filter(({ action }) => action !== 'simulate');
  return { ...bench, simulation, future, revision: bench.revision + 1 };
}

export function simulate(bench: Workbench, { revision, steps }: Offer): Workbench {
  if (revision !== bench.revision || !steps.length) return bench;
  return withSimulation(bench, [...bench.simulation, ...steps]);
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
    files: simulatedFiles(bench),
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
