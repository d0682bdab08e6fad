import {
  mendedBetween,
  checkOptions,
  diffsBetween,
  editsBetween,
  entriesOf,
  errorEntriesOf,
  findingsIn,
  fixesOfCycle,
  isChoosable,
  placeOf,
  rootChoices,
  withFixes,
  withoutExplaining,
  type Analysis,
} from '../../analysis/index.js';
import type { Snapshot, Stage } from '../../analysis/workbench/index.js';
import { InputError, nodesOfKind, parseAddress, type Files } from '../../parser/index.js';
import { FIRST_CYCLES, FIRST_FINDINGS, type Diagnosed, type Mark, type Simulated } from './protocol.js';
import { lineChangesBetween } from './source-lines.js';

const MOST_MARKS = 2000;
const MOST_MODULES = 2000;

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
    ...summary.findings.flatMap(({ location, severity, message }) =>
      location ? [{ place: location, kind: severity, message }] : [],
    ),
  ].slice(0, MOST_MARKS);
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

function staleAddressesOf({ subject: { evaluated }, options }: Analysis): string[] {
  if (!evaluated) return [];
  return (['replace', 'change'] as const).flatMap(
    (choice) => options[choice]?.filter((address) => !isChoosable(evaluated.steady, choice, address)) ?? [],
  );
}

function resourceTypesIn({ graph, subject }: Analysis): string[] {
  const declared = subject.evaluated?.configuration.declared ?? [];
  return nodesOfKind(graph, 'resource').map(
    ({ index, id }) => declared[index]?.declaration.type ?? parseAddress(id).type,
  );
}

function providersIn(analysis: Analysis): string[] {
  const types = new Set(resourceTypesIn(analysis));
  return [...new Set([...types].map((type) => type.split('_')[0] ?? ''))].sort();
}

function withFirstFixes({ analysis, summary }: Stage): Pick<Diagnosed, 'summary' | 'withLaterFixes'> {
  const cycles = summary.cycles.filter(({ isBetweenStates }) => !isBetweenStates).map(({ id }) => id);
  const first = cycles.slice(0, FIRST_CYCLES);
  const entries = entriesOf(withoutExplaining(summary, errorEntriesOf([summary])).findings).map(
    ({ finding }) => finding.id,
  );
  const [firstEntries, laterEntries] = [entries.slice(0, FIRST_FINDINGS), new Set(entries.slice(FIRST_FINDINGS))];
  const laterFindings = findingsIn(analysis).filter(({ id, attempts }) => laterEntries.has(id) && attempts.length);
  return {
    summary: withFixes(summary, analysis, {
      cycle: ({ id }) => first.includes(id),
      finding: ({ id }) => firstEntries.includes(id),
    }),
    withLaterFixes: [...cycles.slice(FIRST_CYCLES), ...laterFindings.map(({ id }) => id)],
  };
}

function simulationOf({ base, shown, steps }: Snapshot): Simulated | undefined {
  if (!steps.length) return undefined;
  const { analysis, summary } = base;
  const [cycle] = steps.at(-1)?.run === undefined ? [] : analysis.cycles;
  const runs = cycle && fixesOfCycle(analysis, cycle).find((fix) => fix.runs)?.runs;
  return {
    statusBefore: summary.status,
    mended: mendedBetween(summary.findings, shown.summary.findings),
    runs,
    steps,
    diffs: diffsBetween(analysis.files, shown.analysis.files),
    lineChanges: lineChangesBetween(analysis.files, shown.analysis.files),
  };
}

/** The part of a diagnosis that the page needs at once. */
export function resultOf(snapshot: Snapshot): Diagnosed {
  const { revision, base, shown } = snapshot;
  const { files, graph } = shown.analysis;
  return {
    kind: 'diagnosed',
    revision,
    ...withFirstFixes(shown),
    roots: rootChoices(base.analysis.project, base.analysis.root),
    settingsVarFiles: base.analysis.project.settings.varFiles,
    providers: providersIn(shown.analysis),
    modules: [...graph.modulePaths].slice(0, MOST_MODULES),
    marks: marksOf(base, files),
    replaceProblem: replaceProblemOf(shown.analysis),
    staleAddresses: staleAddressesOf(base.analysis),
    simulation: simulationOf(snapshot),
  };
}
