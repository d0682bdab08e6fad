import {
  copyGraph,
  createLocator,
  folderOf,
  gap,
  isInputPath,
  remark,
  type Diagnostic,
  type Locator,
} from '../../parser/index.js';
import { passedOverSettings, refuseContents, type Project } from '../project/index.js';
import type { Analysis, Reading } from './analysis.js';
import { ALL_ROOTS, cutTest, type Cut, type Options } from './options.js';
import { printoutsFor } from './printed/named-roots.js';
import { withErrorText } from './reported.js';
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
  const isCut = cutTest(cuts);
  const kept = reading.graph.edges.filter((edge) => !isCut(edge));
  const graph = copyGraph(reading.graph, kept);
  return { ...reading, graph, cycles: reading.subject.cyclesIn(graph) };
}

/** What could not be read may hold edges and declarations. */
function skippedIn({ skipped, loader }: Project, root: string, { subject }: Reading): Diagnostic[] {
  if (!skipped.length) return [];
  const scopes = [...(subject.evaluated?.configuration.scopes.values() ?? [])];
  const folders = new Set([root, ...scopes.map(({ module }) => module?.folder)]);
  // A folder of which nothing could be read may be a root.
  const concerns = (path: string): boolean => {
    const isOfModule = isInputPath(path) && folders.has(folderOf(path));
    return isOfModule || (root === ALL_ROOTS && (!isInputPath(path) || !loader.load(folderOf(path))));
  };
  return skipped.filter(({ path }) => concerns(path)).map(({ path, reason }) => gap('warning', `${path} ${reason}.`));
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
  const diagnostics = [...skippedIn(project, root, reading), ...notesOnSettings(project, root), ...reading.diagnostics];
  const printouts = asked.printouts ?? (asked.isOneOfAll ? [] : printoutsFor(project, root, reading.graph));
  const hasPlan = printouts.some(({ plan }) => plan);
  return {
    ...withErrorText(withCuts({ ...reading, diagnostics }, options.cuts ?? []), project),
    project,
    files: project.files,
    options,
    root,
    locate: locatorFor(project, reading),
    printouts,
    describeTextPlan: hasPlan ? (await import('./printed/text-plan.js')).describeTextPlan : undefined,
    derived: new Map(),
  };
}
