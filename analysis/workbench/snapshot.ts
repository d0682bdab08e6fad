import {
  analyse,
  findRoot,
  fixWithEdits,
  summarise,
  type Analysis,
  type Options,
  type Summary,
} from '../diagnosis/index.js';
import type { Project } from '../project/index.js';
import type { Fix } from '../refactors/index.js';
import { optionsOf, type Choices, type SimulatedStep } from '../sharing/index.js';
import { movedNodes, type MovedNodes } from '../view/index.js';
import { analyseEdited } from './edited.js';
import { lostConsequences, recalledMove } from './move-step.js';
import { editsOfSimulation } from './simulation.js';

export interface Stage {
  readonly analysis: Analysis;
  /** Without fixes. */
  readonly summary: Summary;
  /** Set on a simulation that moves something. */
  readonly moved?: MovedNodes | undefined;
}

/** One revision, diagnosed. It never changes, so work that was started on it can finish whatever comes after. */
export interface Snapshot {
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

export function stepOf({ title, inModule, edits, costs, migration, safety }: Fix): SimulatedStep {
  return { title, edits, cuts: [], consequences: { costs, migration, safety, inModule } };
}

function recalledStep(analysis: Analysis, step: SimulatedStep): SimulatedStep {
  if (step.move) return step.consequences ? step : (recalledMove(analysis, step, step.move) ?? step);
  const same = step.edits.length ? fixWithEdits(analysis, step.edits) : undefined;
  return same ? { ...step, ...stepOf(same) } : step;
}

/** A move is never shown without its warnings, unless it says so. */
function withLossNamed(step: SimulatedStep): SimulatedStep {
  return step.move && !step.consequences ? { ...step, consequences: lostConsequences(step.move) } : step;
}

/** A link holds only a step's edits. If this release offers the same ones, their costs and migration apply. */
async function recalled(base: Analysis, steps: readonly SimulatedStep[]): Promise<readonly SimulatedStep[]> {
  const first = steps.slice(0, MOST_STEPS_RECALLED);
  if (first.every(({ edits, consequences }) => consequences ?? !edits.length)) return steps;
  const explained: SimulatedStep[] = [];
  let analysis = base;
  for (const step of first) {
    explained.push(recalledStep(analysis, step));
    if (explained.length < first.length) analysis = await analyseEdited(analysis, step.edits);
  }
  return [...explained, ...steps.slice(first.length)];
}

/** A root that an edit has taken away gives way to the usual one. */
export async function baseStage(project: Project, choices: Choices, onProgress: Options['onProgress']): Promise<Stage> {
  const root = choices.root === undefined ? undefined : findRoot(project, choices.root);
  return stageOf(await analyse(project, { ...optionsOf(choices), root, onProgress }));
}

export async function snapshotOf(
  revision: number,
  base: Stage,
  simulation: readonly SimulatedStep[],
): Promise<Snapshot> {
  if (!simulation.length) return { revision, base, shown: base, steps: [] };
  const edits = editsOfSimulation({ files: base.analysis.files, simulation });
  const cuts = simulation.flatMap((step) => step.cuts);
  const shown = stageOf(await analyseEdited(base.analysis, edits, cuts, simulation.at(-1)?.run));
  const steps = (await recalled(base.analysis, simulation)).map(withLossNamed);
  const moves = steps.flatMap(({ consequences }) => consequences?.moved ?? []);
  const graphs = { before: base.analysis.graph, after: shown.analysis.graph };
  return { revision, base, shown: { ...shown, moved: moves.length ? movedNodes(graphs, moves) : undefined }, steps };
}
