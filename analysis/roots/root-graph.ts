import {
  addNode,
  addToGroup,
  attach,
  buildWith,
  connect,
  createGraph,
  headerSpan,
  joinPath,
  outcomeWithinLimits,
  resolveCalls,
  textOf,
  UNIT_FILE,
  type Block,
  type Declared,
  type Diagnostic,
  type Graph,
  type GraphNode,
  type Module,
  type ModuleLoader,
  type OpenGraph,
  type RootCause,
  type Span,
} from '../../parser/index.js';
import { stringOf, type Value } from '../evaluate/index.js';
import { STATE_IDENTITY, STATE_READERS, WORKSPACE_READER } from '../knowledge/index.js';
import { createRun, loadRuntime, valuesOf, type Given, type Run, type Supplies } from '../predict/index.js';
import { inputsOfRoot, sourceOfRoot, type RootSource } from './root-source.js';
import type { Survey } from './survey.js';
import type { Unit } from './terragrunt/index.js';

export interface RootGraph {
  readonly graph: Graph;
  readonly modules: ReadonlyMap<string, Module>;
  readonly diagnostics: readonly Diagnostic[];
}

type SettingOf = (name: string) => string | undefined;

function identityOf(folder: string, backend: string, settings: SettingOf): (string | undefined)[] {
  return [
    backend,
    ...(backend === 'local'
      ? [joinPath(folder, settings('path') ?? 'terraform.tfstate')]
      : (STATE_IDENTITY.get(backend) ?? []).map((name) => settings(name)?.replace(/\/$/, ''))),
  ];
}

/** A backend is often completed on the command line, so the last setting must match and the others must not differ. */
function isSameState(a: readonly (string | undefined)[], b: readonly (string | undefined)[]): boolean {
  return (
    a.length > 1 &&
    a.at(-1) !== undefined &&
    a.at(-1) === b.at(-1) &&
    a.every((part, i) => part === undefined || b[i] === undefined || part === b[i])
  );
}

function ownState({ folder, files }: Module): (string | undefined)[] {
  const backend = files
    .flatMap(({ parsed }) => parsed.blocks)
    .flatMap(({ type, blocks }) => (type === 'terraform' ? blocks : []))
    .findLast(({ type }) => type === 'backend' || type === 'cloud');
  const read = (block: Block | undefined, [name = '', inner]: string[]): string | undefined =>
    inner
      ? read(
          block?.blocks.find(({ type }) => type === name),
          [inner],
        )
      : textOf(block?.attributes.get(name)?.value);
  return identityOf(folder, backend?.type === 'cloud' ? 'remote' : (backend?.labels[0] ?? 'local'), (name) =>
    read(backend, name.split('.')),
  );
}

function settingIn(value: Value | undefined, [name, ...rest]: string[]): string | undefined {
  if (name === undefined)
    return value?.kind === 'constant' && typeof value.value === 'string' ? value.value : undefined;
  return value?.kind === 'mapping' ? settingIn(value.fields.get(name), rest) : undefined;
}

type StateIdentity = readonly (string | undefined)[];

export const readsState = ({ typeGroups }: Module): boolean => typeGroups.some(({ type }) => STATE_READERS.test(type));

function stateOf(root: string, module: Module | undefined, unit: Unit | undefined): StateIdentity {
  const { backend, config } = unit?.state ?? {};
  if (backend) return identityOf(root, backend, (name) => settingIn(config, name.split('.')));
  return module && !unit ? ownState(module) : [];
}

/** The state that each instance of a data source reads. */
function statesRead(run: Run, root: string, declared: Declared): StateIdentity[] {
  const { type, block } = declared.declaration;
  const values = (name: string): Value[] => {
    const attribute = block.attributes.get(name);
    return attribute ? valuesOf(run, declared, attribute.value) : [];
  };
  if (type === WORKSPACE_READER.type) {
    const organizations = values(WORKSPACE_READER.organization);
    return values(WORKSPACE_READER.workspace).map((workspace, i) => [
      WORKSPACE_READER.backend,
      stringOf(organizations[i]),
      stringOf(workspace),
    ]);
  }
  const backends = values('backend');
  return values('config').map((config, i) =>
    identityOf(root, stringOf(backends[i]) ?? '', (name) => settingIn(config, name.split('.'))),
  );
}

/** Where the user wrote what Terragrunt copies or generates. */
function writtenAt({ origins }: RootSource, span: Span): Span {
  const { file, start } = origins.get(span.file)?.(span.start) ?? span;
  return { file, start, end: start + span.end - span.start };
}

function connectUnits(graph: OpenGraph, units: Iterable<Unit>): void {
  for (const { folder, dependencies } of units) {
    const from = graph.byId.get(folder);
    for (const { folder: target, kind, site, isDoubtful } of dependencies) {
      const to = graph.byId.get(target) ?? (from && addNode(graph, target, 'root', '', undefined, 'declaration'));
      if (!from || !to) continue;
      const cause: RootCause = { kind: 'unit', sites: [site] };
      if (isDoubtful) attach(graph, { from, to, kind, cause, sites: cause.sites, unconfirmed: true });
      else connect(graph, from, to, kind, cause);
    }
  }
}

function addRoot(graph: OpenGraph, root: string, unit: Unit | undefined): GraphNode {
  return addNode(graph, root, 'root', '', unit && { file: joinPath(root, UNIT_FILE), start: 0, end: 0 });
}

/** Terragrunt's own order, which needs no module to be evaluated. */
export function graphOfUnits({ roots, units }: Survey): OpenGraph {
  const graph = createGraph();
  for (const root of roots) addRoot(graph, root, units.get(root));
  connectUnits(
    graph,
    roots.flatMap((root) => units.get(root) ?? []),
  );
  return graph;
}

/** The roots by the last setting of their state. */
type States = Map<string | undefined, { readonly node: GraphNode; readonly identity: StateIdentity }[]>;

/** Undefined for a root that reads no state, or is past a limit. */
async function runOfReader(
  source: RootSource,
  supplies: Supplies,
  variables: Given['variables'],
): Promise<Run | undefined> {
  const { loader, folder } = source;
  if (folder === undefined) return undefined;
  const modules = [loader.load(folder), ...resolveCalls(loader, folder, variables).map(({ module }) => module)];
  if (!modules.some((module) => module && readsState(module))) return undefined;
  const configuration = outcomeWithinLimits(() => buildWith(loader, folder, variables));
  if (!configuration) return undefined;
  const runtime = await loadRuntime(configuration, supplies);
  const inputs = inputsOfRoot(source, configuration.root.module);
  return createRun(configuration, { start: 'steady', replace: [] }, { runtime, variables, inputs });
}

function connectStates(graph: OpenGraph, states: States, node: GraphNode, source: RootSource, run: Run): void {
  for (const declared of run.configuration.declared) {
    if (declared?.declaration.kind !== 'data' || !STATE_READERS.test(declared.declaration.type)) continue;
    const { block, address } = declared.declaration;
    const sites = [{ ...writtenAt(source, headerSpan(block)), attribute: address }];
    for (const wanted of statesRead(run, node.id, declared)) {
      const [match, another] = states.get(wanted.at(-1))?.filter(({ identity }) => isSameState(identity, wanted)) ?? [];
      // A root that reads its own backend is reading another workspace.
      if (match && !another && match.node !== node)
        connect(graph, node, match.node, 'implicit', { kind: 'remote-state', sites });
    }
  }
}

/** Root modules, each depending on the units that it names and on the roots whose state it reads. */
export async function graphOfRoots(
  loader: ModuleLoader,
  survey: Survey,
  supplies: Supplies,
  variables: Given['variables'],
): Promise<RootGraph> {
  const { roots, units } = survey;
  const graph = graphOfUnits(survey);
  const nodes = roots.flatMap((root) => graph.byId.get(root) ?? []);
  const modules = new Map<string, Module>();
  const states: States = new Map();
  for (const node of nodes) {
    const unit = units.get(node.id);
    const module = loader.load(unit?.moduleFolder ?? node.id);
    if (module) modules.set(node.id, module);
    const identity = stateOf(node.id, module, unit);
    addToGroup(states, identity.at(-1), { node, identity });
  }
  for (const node of nodes.length > 1 ? nodes.filter(({ id }) => modules.has(id)) : []) {
    const source = sourceOfRoot(loader, node.id, units.get(node.id));
    const run = await runOfReader(source, supplies, variables);
    if (run) connectStates(graph, states, node, source, run);
  }
  const diagnostics = roots.flatMap((root) => units.get(root)?.diagnostics ?? []);
  return {
    graph,
    modules,
    diagnostics: [...new Map(diagnostics.map((each) => [JSON.stringify(each), each])).values()],
  };
}
