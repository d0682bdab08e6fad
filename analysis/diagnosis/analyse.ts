import {
  copyGraph,
  createGraph,
  createLocator,
  createModuleLoader,
  readDot,
  remembered,
  type Files,
  type Graph,
  type Locator,
  type ModuleLoader,
} from '../../parser/index.js';
import {
  confirmedBy,
  findApplyCycles,
  findCycles,
  findRootCycles,
  withReportedCycles,
  type Cycle,
} from '../cycles/index.js';
import { graphOfRoots, prepareRoots, sourceOfRoot, surveyRoots, type RootGraph, type Survey } from '../roots/index.js';
import type { Analysis, Reading } from './analysis.js';
import { refuseInputs, sortInputs, type Inputs } from './inputs.js';
import { ALL_ROOTS, type Cut, type Options } from './options.js';
import { readConfiguration } from './read-configuration.js';

/** What is the same for every root of a workspace, and is worked out once. */
interface Overview {
  readonly inputs: Inputs;
  readonly loader: ModuleLoader;
  readonly survey: Survey;
  readonly between: () => RootGraph;
}

const overviews = new WeakMap<Files, Map<string | undefined, Promise<Overview>>>();

async function overviewOf(files: Files, { disk }: Options, known: Analysis['modules'] | undefined): Promise<Overview> {
  const inputs = sortInputs(files);
  const loader = createModuleLoader(inputs.configuration, known);
  const survey = await surveyRoots(inputs.configuration, loader, disk);
  await prepareRoots(inputs.configuration, survey);
  let between: RootGraph | undefined;
  return { inputs, loader, survey, between: () => (between ??= graphOfRoots(inputs.configuration, loader, survey)) };
}

function readRoots({ inputs, loader, survey, between: whole }: Overview, { roots }: Options): Reading {
  const between = roots ? graphOfRoots(inputs.configuration, loader, { ...survey, roots }) : whole();
  const { graph, diagnostics } = between;
  return {
    subject: { kind: 'roots', between },
    graph,
    cycles: findRootCycles(graph),
    diagnostics,
    modules: loader.modules,
  };
}

function readGraphFile(files: Files, path: string, { modules }: ModuleLoader): Reading {
  const { graph, diagnostics } = readDot(path, files.get(path) ?? '');
  return { subject: { kind: 'dot' }, graph, cycles: findCycles(graph), diagnostics, modules };
}

function readErrorAlone(files: Files, inputs: Inputs, { modules }: ModuleLoader): Reading {
  if (!inputs.reported.length) refuseInputs(files, inputs);
  return { subject: { kind: 'error' }, graph: createGraph(), cycles: [], diagnostics: [], modules };
}

async function read(files: Files, overview: Overview, root: string, options: Options): Promise<Reading> {
  const { inputs, loader, survey } = overview;
  if (root === ALL_ROOTS) return readRoots(overview, options);
  if (inputs.dotPaths.includes(root)) return readGraphFile(files, root, loader);
  if (inputs.planPaths.includes(root))
    return (await import('./plan/index.js')).readPlan(inputs, files, root, options, loader.modules);
  const source = sourceOfRoot(inputs.configuration, root, survey.units.get(root));
  // A folder that no unit is seen to use may be the module of one whose source cannot be told, and lack its generated files.
  const mayBeOfUnit = !source.unit && [...survey.units.values()].some(({ moduleFolder }) => moduleFolder === undefined);
  const fragment = mayBeOfUnit || options.fragment;
  return (
    (await readConfiguration(inputs, source, { ...options, fragment }, loader.modules)) ??
    readErrorAlone(files, inputs, loader)
  );
}

/** The cycles of what is left of a graph, by the same rules as those of the whole. */
function cyclesLeft({ subject, cycles }: Reading, graph: Graph): Cycle[] {
  if (subject.kind === 'roots') return findRootCycles(graph);
  if (subject.kind !== 'plan') return findCycles(graph);
  const sure = cycles.filter(({ certain }) => certain);
  return confirmedBy(sure, findApplyCycles(graph));
}

function withCuts(reading: Reading, cuts: readonly Cut[]): Reading {
  if (!cuts.length) return reading;
  const kept = reading.graph.edges.filter(
    ({ from, to }) => !cuts.some((cut) => cut.from === from.id && cut.to === to.id),
  );
  const graph = copyGraph(reading.graph, kept);
  return { ...reading, graph, cycles: cyclesLeft(reading, graph) };
}

function withErrorText(reading: Reading, { reported }: Inputs): Reading {
  const { subject, graph } = reading;
  if (subject.kind === 'roots' || (subject.kind === 'plan' && !reading.cycles.length)) return reading;
  const hidesEdges = subject.kind === 'dot' && reading.diagnostics.some((each) => each.hidesEdges);
  const { cycles, diagnostics } = withReportedCycles(graph, reading.cycles, reported, hidesEdges);
  return { ...reading, cycles, diagnostics: [...reading.diagnostics, ...diagnostics] };
}

/** A place in a file that Terragrunt generates is given as the block that generates it. */
function locatorFor(files: Files, { subject }: Reading): Locator {
  const locate = createLocator(files);
  if (subject.kind !== 'configuration' || !subject.origins.size) return locate;
  return (span) => locate(subject.origins.get(span.file)?.(span.start) ?? span);
}

/** Throws an `InputError` when the files hold nothing to diagnose or are past a limit. */
export async function analyse(files: Files, options: Options = {}, known?: Analysis['modules']): Promise<Analysis> {
  const byPlace = remembered(overviews, files, () => new Map<string | undefined, Promise<Overview>>());
  const overview = await remembered(byPlace, options.disk?.folder, () => overviewOf(files, options, known));
  const { inputs, survey, between } = overview;
  const { root: asked = '' } = options;
  const isCalledModule = survey.folders.includes(asked) && !survey.roots.includes(asked);
  const roots = [...inputs.planPaths, ...survey.roots, ...(isCalledModule ? [asked] : []), ...inputs.dotPaths];
  const isOnOffer = roots.includes(asked) || (asked === ALL_ROOTS && survey.roots.length > 0);
  // How Terragrunt's units wait for each other is the first thing to see of them.
  const usual = survey.units.size > 1 && !inputs.planPaths.length ? ALL_ROOTS : roots[0];
  const root = isOnOffer ? asked : (usual ?? '.');

  const reading = await read(files, overview, root, options);
  const shown = withErrorText(withCuts(reading, options.cuts ?? []), inputs);
  return { ...shown, files, options, root, roots, between, locate: locatorFor(files, reading) };
}
