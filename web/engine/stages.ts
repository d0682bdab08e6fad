import { structuredPatch } from 'diff';
import {
  analyse,
  applyEdits,
  changedPaths,
  checkOptions,
  describeFix,
  editsBetween,
  fixesTitled,
  placeOf,
  summarise,
  type Analysis,
  type Fix,
  type FixReport,
  type Options,
  type Summary,
} from '../../analysis/index.js';
import { optionsOf, type SimulatedStep } from '../../analysis/sharing/index.js';
import { describeVertex, InputError, type Files } from '../../parser/index.js';
import type { Diagnosed, FileDiff, Mark, Result, Update } from './protocol.js';

export interface Stage {
  readonly analysis: Analysis;
  readonly summary: Summary;
}

/** What the worker keeps between updates. */
export interface Stages {
  files: Files;
  /** The source as it is, and as it is shown: the same unless there is a simulation. */
  base: Stage | undefined;
  shown: Stage | undefined;
  /** What is known about each simulated step beyond its edits. */
  readonly notes: Map<string, FixReport | undefined>;
}

const MOST_MARKS = 2000;
const MOST_STEPS_EXPLAINED = 8;
const MOST_DIFF_LINES = 3000;

export function createStages(): Stages {
  return { files: new Map(), base: undefined, shown: undefined, notes: new Map() };
}

const keyOf = ({ edits }: Pick<SimulatedStep, 'edits'>): string =>
  JSON.stringify(edits.map(({ file, start, end, text }) => [file, start, end, text]));

export function stepOf({ notes, shown }: Stages, fix: Fix): SimulatedStep {
  if (shown) notes.set(keyOf(fix), describeFix(shown.analysis, fix));
  return { title: fix.title, edits: fix.edits, cuts: [] };
}

/** A link holds only a step's edits. If this release offers the same ones, their costs and migration apply. */
async function recallNotes({ notes }: Stages, base: Analysis, steps: readonly SimulatedStep[]): Promise<void> {
  let { files } = base;
  for (const step of steps.slice(0, MOST_STEPS_EXPLAINED)) {
    if (step.edits.length && !notes.has(keyOf(step))) {
      const analysis = files === base.files ? base : await analyse(files, base.options, base.modules);
      const fix = fixesTitled(analysis, step.title).find((each) => keyOf(each) === keyOf(step));
      notes.set(keyOf(step), fix && describeFix(analysis, fix));
    }
    files = applyEdits(files, step.edits);
  }
}

function marksOf({ analysis, summary }: Stage, simulated: Files): Mark[] {
  const rewritten = editsBetween(analysis.files, simulated).flatMap(
    (edit) => (edit.end > edit.start && placeOf(analysis, { ...edit, end: edit.end - 1 })) || [],
  );
  return [
    ...summary.diagnostics.flatMap(({ location, severity, message }) =>
      location ? [{ place: location, kind: severity, message }] : [],
    ),
    ...summary.cycles
      .flatMap(({ steps }) => steps)
      .flatMap(({ location, sentence }) =>
        location ? [{ place: location, kind: 'cycle' as const, message: `On a cycle: ${sentence}` }] : [],
      ),
    ...rewritten.map((place) => ({ place, kind: 'rewritten' as const, message: '' })),
    ...summary.findings.map(({ location, severity, message }) => ({ place: location, kind: severity, message })),
  ].slice(0, MOST_MARKS);
}

function diffsOf(before: Files, after: Files): FileDiff[] {
  return changedPaths(before, after).map((path) => {
    const text = after.get(path) ?? '';
    const { hunks } = structuredPatch(path, path, before.get(path) ?? '', text, '', '', { context: 2 });
    const lines = hunks.flatMap((hunk) => [
      `@line ${hunk.oldStart}`,
      ...hunk.lines.filter((line) => !line.startsWith('\\')),
    ]);
    return { path, text, isNew: !before.has(path), lines: lines.slice(0, MOST_DIFF_LINES) };
  });
}

function replaceProblemOf(analysis: Analysis): string | undefined {
  try {
    checkOptions(analysis);
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

async function diagnoseStages(stages: Stages, { simulation, ...choices }: Update): Promise<Diagnosed> {
  const { files, base: previous } = stages;
  const options: Options = optionsOf(choices);
  const stageOf = (analysis: Analysis): Stage => ({ analysis, summary: summarise(analysis) });
  const isSame =
    previous?.analysis.files === files && JSON.stringify(previous.analysis.options) === JSON.stringify(options);
  const base = isSame ? previous : stageOf(await analyse(files, options, previous?.analysis.modules));
  const simulated = simulation.reduce((edited, { edits }) => applyEdits(edited, edits), files);
  const simulatedOptions = {
    ...options,
    root: base.analysis.root,
    fragment: base.analysis.terraform?.isFragment,
    cuts: simulation.flatMap(({ cuts }) => cuts),
  };
  const shown = simulation.length ? stageOf(await analyse(simulated, simulatedOptions, base.analysis.modules)) : base;
  await recallNotes(stages, base.analysis, simulation);
  if (stages.files === files) Object.assign(stages, { base, shown });

  const { graph, roots } = shown.analysis;
  const types = new Set(
    graph.nodes.flatMap(({ kind, id, index }) =>
      kind === 'resource'
        ? [shown.analysis.terraform?.configuration.declared[index]?.declaration.type ?? describeVertex(id).local]
        : [],
    ),
  );
  return {
    kind: 'diagnosed',
    summary: shown.summary,
    roots: simulation.length ? base.analysis.roots : roots,
    providers: [...new Set([...types].map((type) => type.split('_')[0] ?? ''))].sort(),
    modules: [...new Set(graph.nodes.map(({ module }) => module))].filter(Boolean).slice(0, 2000),
    marks: marksOf(base, simulated),
    replaceProblem: replaceProblemOf(shown.analysis),
    simulation: simulation.length
      ? {
          statusBefore: base.summary.status,
          fixes: simulation.map((step) => stages.notes.get(keyOf(step))),
          diffs: diffsOf(files, simulated),
        }
      : undefined,
  };
}

export async function updateStages(stages: Stages, update: Update): Promise<Result> {
  if (update.changed.length || update.removed.length) {
    const files = new Map([...stages.files, ...update.changed]);
    for (const path of update.removed) files.delete(path);
    stages.files = files;
    stages.notes.clear();
  }
  try {
    const isBlank = [...stages.files].every(([path, text]) => path === 'main.tf' && !text.trim());
    if (!isBlank) return await diagnoseStages(stages, update);
    stages.base = stages.shown = undefined;
    return { kind: 'empty' };
  } catch (error) {
    stages.base = stages.shown = undefined;
    if (error instanceof InputError) return { kind: 'unusable', message: error.message };
    throw error;
  }
}
