import {
  addNode,
  addToGroup,
  attach,
  buildConfiguration,
  connect,
  createGraph,
  headerSpan,
  joinPath,
  outcomeWithinLimits,
  remembered,
  textOf,
  UNIT_FILE,
  type Block,
  type Declared,
  type Diagnostic,
  type Files,
  type Graph,
  type GraphNode,
  type Module,
  type ModuleLoader,
  type OpenGraph,
  type RootCause,
  type Span,
} from '../../parser/index.js';
import { loadFunctions, stringOf, type Value } from '../evaluate/index.js';
import { createRun, valuesOf, type Run } from '../predict/index.js';
import { inputsOfRoot, sourceOfRoot, type RootSource } from './root-source.js';
import type { Survey } from './survey.js';
import type { Unit } from './terragrunt/index.js';

export interface RootGraph {
  readonly graph: Graph;
  readonly modules: ReadonlyMap<string, Module>;
  readonly diagnostics: readonly Diagnostic[];
}

type SettingOf = (name: string) => string | undefined;

/** The settings that tell one state from another, for each backend. */
const IDENTITY = new Map([
  ['s3', ['bucket', 'key']],
  ['gcs', ['bucket', 'prefix']],
  ['azurerm', ['storage_account_name', 'container_name', 'key']],
  ['remote', ['organization', 'workspaces.name']],
  ['consul', ['path']],
  ['http', ['address']],
  ['kubernetes', ['secret_suffix']],
  ['pg', ['schema_name']],
  ['oss', ['bucket', 'prefix', 'key']],
  ['cos', ['bucket', 'prefix', 'key']],
]);

function identityOf(folder: string, backend: string, settings: SettingOf): (string | undefined)[] {
  return [
    backend,
    ...(backend === 'local'
      ? [joinPath(folder, settings('path') ?? 'terraform.tfstate')]
      : (IDENTITY.get(backend) ?? []).map((name) => settings(name)?.replace(/\/$/, ''))),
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

const STATE_READERS = /terraform_remote_state|tfe_outputs/;

const readsState = new WeakMap<Files, boolean>();

function hasStateReaders(files: Files): boolean {
  return remembered(readsState, files, () => [...files.values()].some((text) => STATE_READERS.test(text)));
}

/** Loads what `graphOfRoots` needs to tell which state a root reads. It runs on demand, and cannot wait for that. */
export async function prepareRoots(files: Files, { roots }: Survey): Promise<void> {
  if (roots.length > 1 && hasStateReaders(files)) await loadFunctions([...files.values()]);
}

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
  if (type === 'tfe_outputs') {
    const organizations = values('organization');
    return values('workspace').map((workspace, i) => ['remote', stringOf(organizations[i]), stringOf(workspace)]);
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

/** Root modules, each depending on the units that it names and on the roots whose state it reads. */
export function graphOfRoots(files: Files, loader: ModuleLoader, { roots, units }: Survey): RootGraph {
  const graph = createGraph();
  const modules = new Map<string, Module>();
  const byLastSetting = new Map<string | undefined, { readonly node: GraphNode; readonly identity: StateIdentity }[]>();
  for (const root of roots) {
    const unit = units.get(root);
    const module = loader.load(unit?.moduleFolder ?? root);
    if (module) modules.set(root, module);
    const identity = stateOf(root, module, unit);
    const span = unit && { file: joinPath(root, UNIT_FILE), start: 0, end: 0 };
    addToGroup(byLastSetting, identity.at(-1), { node: addNode(graph, root, 'root', '', span), identity });
  }
  connectUnits(graph, units.values());

  for (const node of hasStateReaders(files) ? graph.nodes.filter(({ id }) => modules.has(id)) : []) {
    const source = sourceOfRoot(files, node.id, units.get(node.id));
    if (source.folder === undefined) continue;
    const configuration = outcomeWithinLimits(() => buildConfiguration(source.files, source.folder, loader.modules));
    if (!configuration) continue;
    const run = createRun(
      configuration,
      { start: 'steady', replace: [] },
      { inputs: inputsOfRoot(source, configuration.root.module) },
    );
    for (const declared of configuration.declared) {
      if (declared?.declaration.kind !== 'data' || !STATE_READERS.test(declared.declaration.type)) continue;
      const { block, address } = declared.declaration;
      const sites = [{ ...writtenAt(source, headerSpan(block)), attribute: address }];
      for (const wanted of statesRead(run, node.id, declared)) {
        const [match, another] =
          byLastSetting.get(wanted.at(-1))?.filter(({ identity }) => isSameState(identity, wanted)) ?? [];
        // A root that reads its own backend is reading another workspace.
        if (match && !another && match.node !== node)
          connect(graph, node, match.node, 'implicit', { kind: 'remote-state', sites });
      }
    }
  }
  const diagnostics = roots.flatMap((root) => units.get(root)?.diagnostics ?? []);
  return {
    graph,
    modules,
    diagnostics: [...new Map(diagnostics.map((each) => [JSON.stringify(each), each])).values()],
  };
}
