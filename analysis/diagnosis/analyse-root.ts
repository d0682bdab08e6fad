import {
  copyGraph,
  createLocator,
  folderOf,
  isConfigurationPath,
  isInputPath,
  isVariablesPath,
  remark,
  type Diagnostic,
  type Locator,
} from '../../parser/index.js';
import { withReportedCycles } from '../cycles/index.js';
import { passedOverSettings, refuseContents, type Project } from '../project/index.js';
import type { Analysis, Reading } from './analysis.js';
import { ALL_ROOTS, type Cut, type Options } from './options.js';
import { reportedCycles } from './reported.js';
import { SUBJECT_KINDS } from './subjects/index.js';

async function read(project: Project, root: string, options: Options): Promise<Reading> {
  for (const kind of SUBJECT_KINDS) {
    const reading = await kind.read(project, root, options);
    if (reading) return reading;
  }
  return refuseContents(project);
}

function withCuts(reading: Reading, cuts: readonly Cut[]): Reading {
  if (!cuts.length) return reading;
  const kept = reading.graph.edges.filter(
    ({ from, to }) => !cuts.some((cut) => cut.from === from.id && cut.to === to.id),
  );
  const graph = copyGraph(reading.graph, kept);
  return { ...reading, graph, cycles: reading.subject.cyclesIn(graph) };
}

function withErrorText(reading: Reading, project: Project): Reading {
  const { errorText } = reading.subject;
  if (errorText === 'ignored') return reading;
  const joined = withReportedCycles(reading.graph, reading.cycles, reportedCycles(project), errorText === 'trusted');
  return { ...reading, cycles: joined.cycles, diagnostics: [...reading.diagnostics, ...joined.diagnostics] };
}

/** What could not be read may hold edges and declarations. */
function skippedIn({ skipped }: Project, root: string, { subject }: Reading): Diagnostic[] {
  if (!skipped.length) return [];
  const scopes = [...(subject.evaluated?.configuration.scopes.values() ?? [])];
  const folders = new Set([root, ...scopes.map(({ module }) => module?.folder)]);
  return skipped
    .filter(({ path }) => (isInputPath(path) ? folders.has(folderOf(path)) : root === ALL_ROOTS))
    .map(({ path, reason }) => ({
      severity: isVariablesPath(path) ? 'note' : 'warning',
      message: `${path} ${reason}.`,
      hidesEdges: isConfigurationPath(path),
    }));
}

function notesOnSettings({ source, settings }: Project, root: string): Diagnostic[] {
  const path = passedOverSettings(source, settings, root);
  const message = `\`${path ?? ''}\` is not used, since one check has one settings file. Check or open its folder by itself to use it.`;
  return path ? [remark('note', message)] : [];
}

/** A place in a file that Terragrunt generates is given as the block that generates it. */
function locatorFor({ files }: Project, { subject }: Reading): Locator {
  const locate = createLocator(files);
  const origins = subject.evaluated?.origins;
  return origins?.size ? (span) => locate(origins.get(span.file)?.(span.start) ?? span) : locate;
}

/** Throws an `InputError` when the root holds nothing to diagnose, or is past a limit. */
export async function analyseRoot(project: Project, root: string, asked: Options = {}): Promise<Analysis> {
  const options = { ...asked, root, scenario: asked.scenario ?? project.settings.scenario };
  const reading = await read(project, root, options);
  const shown = withErrorText(withCuts(reading, options.cuts ?? []), project);
  return {
    ...shown,
    diagnostics: [...skippedIn(project, root, reading), ...notesOnSettings(project, root), ...shown.diagnostics],
    project,
    files: project.files,
    options,
    root,
    locate: locatorFor(project, reading),
    derived: new Map(),
  };
}
