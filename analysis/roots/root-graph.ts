import {
  addNode,
  buildConfiguration,
  connect,
  createGraph,
  joinPath,
  textOf,
  type Block,
  type Files,
  type Graph,
  type Module,
  type ModuleLoader,
} from '../../parser/index.js';
import { createRun, valuesOf, type Value } from '../timing/index.js';

export interface RootGraph {
  readonly graph: Graph;
  readonly modules: ReadonlyMap<string, Module>;
}

type Settings = (name: string) => string | undefined;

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

function identityOf(folder: string, backend: string, settings: Settings): (string | undefined)[] {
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

/** Root modules, each depending on those whose state it reads through `terraform_remote_state`. */
export function graphOfRoots(files: Files, loader: ModuleLoader, roots: readonly string[]): RootGraph {
  const graph = createGraph();
  const modules = new Map(roots.flatMap((root) => loader.load(root) ?? []).map((module) => [module.folder, module]));
  const states = [...modules].map(([root, module]) => ({
    node: addNode(graph, root, 'root', ''),
    identity: ownState(module),
  }));
  if (![...files.values()].some((text) => text.includes('terraform_remote_state'))) return { graph, modules };
  for (const { node } of states) {
    const configuration = buildConfiguration(files, node.id, loader.modules);
    const run = createRun(configuration, { start: 'steady', replace: [] });
    for (const declared of configuration.declared) {
      if (declared?.declaration.kind !== 'data' || declared.declaration.type !== 'terraform_remote_state') continue;
      const { block, address } = declared.declaration;
      const [backend, config] = ['backend', 'config']
        .map((name) => block.attributes.get(name))
        .map((attribute) => attribute && valuesOf(run, declared, attribute.value));
      config?.forEach((settings, i) => {
        const wanted = identityOf(node.id, settingIn(backend?.[i], []) ?? '', (name) =>
          settingIn(settings, name.split('.')),
        );
        const [match, another] = states.filter(({ identity }) => isSameState(identity, wanted));
        // A root that reads its own backend is reading another workspace.
        if (match && !another && match.node !== node)
          connect(graph, node, match.node, 'implicit', {
            file: block.file,
            start: block.start,
            end: block.bodyStart,
            attribute: address,
          });
      });
    }
  }
  return { graph, modules };
}
