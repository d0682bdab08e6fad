import {
  buildConfiguration,
  copyGraph,
  createGraph,
  createLocator,
  createModuleLoader,
  findRoots,
  isJsonPath,
  parseDot,
  type Diagnostic,
  type Files,
  type Graph,
  type Locator,
  type Module,
  type SourceFile,
} from '../../parser/index.js';
import { examine, findCycles, withReportedCycles, type Cycle, type Examined } from '../cycles/index.js';
import type { RuleContext } from '../findings/index.js';
import { graphOfRoots, type RootGraph } from '../roots/index.js';
import { createRun } from '../timing/index.js';
import { refuseInputs, sortInputs, type Inputs } from './inputs.js';

/** As `root`, asks for the graph between the root modules. */
export const ALL_ROOTS = '*';

export interface Cut {
  readonly from: string;
  readonly to: string;
}

export interface Options {
  /** A root module's folder, a DOT file's path, or `ALL_ROOTS`. By default, the first root. */
  readonly root?: string | undefined;
  readonly scenario?: 'first-apply' | 'steady' | undefined;
  /** Addresses to replace. Any makes the scenario the steady state. */
  readonly replace?: readonly string[] | undefined;
  /** Edges to leave out as a what-if. */
  readonly cuts?: readonly Cut[] | undefined;
  /** Whether the files are only a part of their module. By default, a single file is. */
  readonly fragment?: boolean | undefined;
}

/** A workspace's graph and cycles. The rest of a diagnosis is derived from it on demand. */
export interface Analysis {
  readonly files: Files;
  readonly options: Options;
  readonly input: 'configuration' | 'dot' | 'error' | 'roots';
  readonly root: string;
  /** Every root module and DOT file that could be chosen. */
  readonly roots: readonly string[];
  readonly graph: Graph;
  readonly cycles: readonly Cycle[];
  readonly diagnostics: readonly Diagnostic[];
  readonly locate: Locator;
  readonly terraform?: RuleContext & { readonly examined: Examined };
  readonly rootGraph?: RootGraph;
  /** What was parsed, for the next analysis to reuse. */
  readonly modules: ReadonlyMap<string, Module>;
}

type Subject = Pick<Analysis, 'input' | 'graph' | 'cycles' | 'diagnostics'> &
  Partial<Pick<Analysis, 'terraform' | 'rootGraph' | 'modules'>>;

const BLOCK_START = /^\s*(resource|data|module|variable|output|provider|locals)\s*["{]/m;

/** Broken configuration gets its syntax errors. Other text gets one message that says what is wanted. */
function isMeantAsTerraform({ kinds }: Inputs, { path, text, parsed }: SourceFile): boolean {
  if (kinds.get(path) === 'hcl' || kinds.get(path) === 'json' || BLOCK_START.test(text)) return true;
  return isJsonPath(path)
    ? parsed.blocks.length + parsed.diagnostics.length > 0
    : parsed.blocks.length > 0 && !parsed.diagnostics.length;
}

function configurationSubject(
  inputs: Inputs,
  root: string,
  options: Options,
  known: Analysis['modules'],
): Subject | undefined {
  const examined = examine(buildConfiguration(inputs.configuration, root, known));
  const { configuration, run: firstApply, cycles } = examined;
  if (!configuration.root.module?.files.some((file) => isMeantAsTerraform(inputs, file))) return undefined;
  const { scenario, replace = [], fragment = inputs.configuration.size === 1 } = options;
  const steady = createRun(configuration, { start: 'steady', replace: [] });
  const chosen = replace.length
    ? createRun(configuration, { start: 'steady', replace })
    : scenario === 'steady'
      ? steady
      : firstApply;
  const onCycles = new Set(cycles.flatMap(({ nodes, certain }) => (certain ? [...nodes] : [])));
  return {
    input: 'configuration',
    graph: configuration.graph,
    cycles,
    modules: configuration.modules,
    diagnostics: [...configuration.diagnostics, ...firstApply.diagnostics],
    terraform: { configuration, examined, firstApply, steady, chosen, onCycles, isFragment: fragment },
  };
}

/** Throws an `InputError` when the files hold nothing to diagnose or are past a limit. */
export async function analyse(files: Files, options: Options = {}, known?: Analysis['modules']): Promise<Analysis> {
  const inputs = sortInputs(files);
  const loader = createModuleLoader(inputs.configuration, known);
  const found = findRoots(loader);
  const asked =
    options.root !== undefined && loader.folders.includes(options.root) && !found.includes(options.root)
      ? [options.root]
      : [];
  const roots = [...found, ...asked, ...inputs.dotPaths];
  const root =
    options.root !== undefined && (roots.includes(options.root) || (options.root === ALL_ROOTS && found.length))
      ? options.root
      : (roots[0] ?? '.');

  let subject: Subject | undefined;
  if (root === ALL_ROOTS) {
    const rootGraph = graphOfRoots(inputs.configuration, loader, found);
    subject = {
      input: 'roots',
      graph: rootGraph.graph,
      cycles: findCycles(rootGraph.graph),
      diagnostics: [],
      rootGraph,
    };
  } else if (inputs.dotPaths.includes(root)) {
    const { graph, diagnostics } = await parseDot(root, files.get(root) ?? '');
    subject = { input: 'dot', graph, cycles: findCycles(graph), diagnostics };
  } else subject = configurationSubject(inputs, root, options, loader.modules);
  subject ??= inputs.reported.length
    ? { input: 'error', graph: createGraph(), cycles: [], diagnostics: [] }
    : refuseInputs(files, inputs);

  const { cuts = [] } = options;
  const graph = cuts.length
    ? copyGraph(
        subject.graph,
        subject.graph.edges.filter(({ from, to }) => !cuts.some((cut) => cut.from === from.id && cut.to === to.id)),
      )
    : subject.graph;
  const reported = withReportedCycles(
    graph,
    cuts.length ? findCycles(graph) : subject.cycles,
    subject.input === 'roots' ? [] : inputs.reported,
  );
  return {
    modules: loader.modules,
    ...subject,
    files,
    options,
    root,
    roots,
    graph,
    cycles: reported.cycles,
    diagnostics: [...subject.diagnostics, ...reported.diagnostics],
    locate: createLocator(files),
  };
}
