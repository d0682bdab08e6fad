import { structuredPatch } from 'diff';
import { changedPaths, checkOptions, editsBetween, isChoosable, placeOf, type Analysis } from '../../analysis/index.js';
import type { Stage, Staged } from '../../analysis/workbench/index.js';
import { InputError, modulePathsIn, nodesOfKind, parseAddress, type Files } from '../../parser/index.js';
import type { Diagnosed, FileDiff, Mark } from './protocol.js';

const MOST_MARKS = 2000;
const MOST_MODULES = 2000;
const MOST_DIFF_LINES = 3000;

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

function staleAddressesOf({ subject, options }: Analysis): string[] {
  if (subject.kind !== 'configuration') return [];
  return (['replace', 'change'] as const).flatMap(
    (choice) => options[choice]?.filter((address) => !isChoosable(subject.steady, choice, address)) ?? [],
  );
}

function resourceTypesIn({ graph, subject }: Analysis): string[] {
  if (subject.kind !== 'configuration') return nodesOfKind(graph, 'resource').map(({ id }) => parseAddress(id).type);
  const { declared } = subject.configuration;
  return nodesOfKind(graph, 'resource').map(
    ({ index, id }) => declared[index]?.declaration.type ?? parseAddress(id).type,
  );
}

function providersIn(analysis: Analysis): string[] {
  const types = new Set(resourceTypesIn(analysis));
  return [...new Set([...types].map((type) => type.split('_')[0] ?? ''))].sort();
}

/** The part of a diagnosis that the page needs at once. */
export function resultOf({ revision, base, shown, steps }: Staged): Diagnosed {
  const { files, graph } = shown.analysis;
  return {
    kind: 'diagnosed',
    revision,
    summary: shown.summary,
    roots: base.analysis.roots,
    providers: providersIn(shown.analysis),
    modules: [...modulePathsIn(graph)].slice(0, MOST_MODULES),
    marks: marksOf(base, files),
    replaceProblem: replaceProblemOf(shown.analysis),
    staleAddresses: staleAddressesOf(base.analysis),
    simulation: steps.length
      ? {
          statusBefore: base.summary.status,
          runs:
            steps.at(-1)?.run === undefined ? undefined : base.summary.cycles[0]?.fixes.find(({ runs }) => runs)?.runs,
          steps,
          diffs: diffsOf(base.analysis.files, files),
        }
      : undefined,
  };
}
