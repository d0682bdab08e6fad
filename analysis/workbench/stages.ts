import { analyse, fixesTitled, summarise, type Analysis, type Options, type Summary } from '../diagnosis/index.js';
import type { TextEdit } from '../editing/index.js';
import type { Fix } from '../refactors/index.js';
import { optionsOf, type SimulatedStep, type Inputs } from '../sharing/index.js';
import { analyseEdited } from './edited.js';
import { editsOfSimulation } from './simulation.js';

export interface Stage {
  readonly analysis: Analysis;
  readonly summary: Summary;
}

/** One revision, diagnosed. */
export interface Staged {
  readonly revision: number;
  /** The source as it is, and as it is shown: the same unless there is a simulation. */
  readonly base: Stage;
  readonly shown: Stage;
  /** The simulation, with the consequences that could be found again for steps from a link. */
  readonly steps: readonly SimulatedStep[];
}

/** Each costs a search for fixes. */
const MOST_STEPS_RECALLED = 8;

const stageOf = (analysis: Analysis): Stage => ({ analysis, summary: summarise(analysis) });

export function stepOf({ title, edits, costs, migration }: Fix): SimulatedStep {
  return { title, edits, cuts: [], consequences: { costs, migration } };
}

const keyOf = (edits: readonly TextEdit[]): string =>
  JSON.stringify(edits.map(({ file, start, end, text }) => [file, start, end, text]));

/** A link holds only a step's edits. If this release offers the same ones, their costs and migration apply. */
async function recalled(base: Analysis, steps: readonly SimulatedStep[]): Promise<readonly SimulatedStep[]> {
  const first = steps.slice(0, MOST_STEPS_RECALLED);
  if (first.every(({ edits, consequences }) => consequences ?? !edits.length)) return steps;
  const explained: SimulatedStep[] = [];
  let analysis = base;
  for (const step of first) {
    const same = fixesTitled(analysis, step.title).find(({ edits }) => keyOf(edits) === keyOf(step.edits));
    explained.push(same && step.edits.length ? stepOf(same) : step);
    if (explained.length < first.length) analysis = await analyseEdited(analysis, step.edits);
  }
  return [...explained, ...steps.slice(first.length)];
}

/** Whatever `previous` has parsed or diagnosed is not done again. Throws an `InputError` for unusable files. */
export async function stage(
  workspace: Omit<Inputs, 'selection'> & { readonly revision: number },
  previous?: Stage,
  onProgress?: Options['onProgress'],
): Promise<Staged> {
  const { files, simulation, revision } = workspace;
  const options = { ...optionsOf(workspace), onProgress };
  const isSame =
    previous?.analysis.files === files && JSON.stringify(previous.analysis.options) === JSON.stringify(options);
  const base = isSame ? previous : stageOf(await analyse(files, options, previous?.analysis.modules));
  if (!simulation.length) return { revision, base, shown: base, steps: [] };
  const cuts = simulation.flatMap((step) => step.cuts);
  const { run } = simulation.at(-1) ?? {};
  const shown = stageOf(await analyseEdited(base.analysis, editsOfSimulation(workspace), cuts, run));
  return { revision, base, shown, steps: await recalled(base.analysis, simulation) };
}
