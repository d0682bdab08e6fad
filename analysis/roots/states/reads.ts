import {
  buildWith,
  headerSpan,
  outcomeWithinLimits,
  resolveCalls,
  type Configuration,
  type Declared,
  type Module,
  type Site,
} from '../../../parser/index.js';
import { isNull, stringOf, type Value } from '../../evaluate/index.js';
import { DEFAULT_WORKSPACE, STATE_READERS, WORKSPACE_READER } from '../../knowledge/index.js';
import {
  addressOf,
  createRun,
  existsForSure,
  loadRuntime,
  repetitionsOf,
  valuesOf,
  type Given,
  type Run,
  type Supplies,
} from '../../predict/index.js';
import type { OutputUse } from '../output-read.js';
import { writtenAt, type RootSource } from '../root-source.js';
import { dataFilesOf } from '../working-copy.js';
import type { BackendSettings, Told } from './identity.js';
import { outputUsesOf } from './output-uses.js';
import { namesIn, settingIn } from './settings.js';

/** One instance of a data source that reads a state. */
export interface Lookup {
  readonly site: Site;
  readonly settings: BackendSettings;
  /** Undefined where it cannot be told. */
  readonly workspace: string | undefined;
  readonly surelyExists: boolean;
  /** The id of its node, and its own address. */
  readonly id: string;
  readonly address: string;
  readonly uses: readonly OutputUse[];
}

type ArgumentOf = (name: string) => Value | undefined;
type Wanted = Pick<Lookup, 'settings' | 'workspace'>;

export const readsState = ({ typeGroups }: Module): boolean => typeGroups.some(({ type }) => STATE_READERS.test(type));

function wantedByWorkspace(argument: ArgumentOf): Wanted {
  const get = (name: string): Told => settingIn(argument(WORKSPACE_READER.arguments.get(name) ?? ''), []);
  return {
    settings: { type: WORKSPACE_READER.backend, get, names: [], isOnAnyServer: true },
    workspace: DEFAULT_WORKSPACE,
  };
}

function wantedByBackend(argument: ArgumentOf): Wanted {
  const [config, workspace] = [argument('config'), argument('workspace')];
  return {
    settings: {
      type: stringOf(argument('backend')),
      get: (name) => settingIn(config, name.split('.')),
      names: namesIn(config),
    },
    workspace: !workspace || isNull(workspace) ? DEFAULT_WORKSPACE : stringOf(workspace),
  };
}

function lookupsOf(run: Run, source: RootSource, declared: Declared): Lookup[] {
  const { type, block, address } = declared.declaration;
  const site = { ...writtenAt(source, headerSpan(block)), attribute: address };
  const values = new Map([...block.attributes].map(([name, { value }]) => [name, valuesOf(run, declared, value)]));
  const wantedBy = type === WORKSPACE_READER.type ? wantedByWorkspace : wantedByBackend;
  const id = declared.scope.prefix + address;
  const node = run.configuration.graph.byId.get(id);
  const instances = repetitionsOf(run, declared).flatMap((each) => each.instances);
  // Which of several instances a reference means is not worked out, so none of them has to have the output.
  const isSingle = instances.length === 1 || instances.every(({ key, isSample }) => key === undefined && !isSample);
  const uses = (node ? outputUsesOf(run, node, block, values.get('defaults') ?? []) : []).map((use) => ({
    ...use,
    span: writtenAt(source, use.span),
    isRequired: use.isRequired && isSingle,
  }));
  return instances.map((instance, i) => ({
    ...wantedBy((name) => values.get(name)?.[i]),
    site,
    surelyExists: existsForSure(instance),
    id,
    address: addressOf(instance),
    uses,
  }));
}

function hasLookups({ loader, folder, variables }: RootSource): boolean {
  if (folder === undefined) return false;
  const modules = [loader.load(folder), ...resolveCalls(loader, folder, variables).map(({ module }) => module)];
  return modules.some((module) => module && readsState(module));
}

const builtFrom = ({ loader, folder = '.', variables }: RootSource): Configuration | undefined =>
  outcomeWithinLimits(() => buildWith(loader, folder, variables));

function evaluated(source: RootSource, configuration: Configuration, runtime: Given['runtime']): Lookup[] {
  const { variables, inputs } = source;
  const run = createRun(configuration, { start: 'steady', replace: [] }, { runtime, variables, inputs });
  return configuration.declared.flatMap((declared) =>
    declared?.declaration.kind === 'data' && STATE_READERS.test(declared.declaration.type)
      ? lookupsOf(run, source, declared)
      : [],
  );
}

/** Undefined for a root that is past a limit. */
export async function lookupsIn(source: RootSource, supplies: Supplies): Promise<Lookup[] | undefined> {
  if (!hasLookups(source)) return [];
  const configuration = builtFrom(source);
  if (!configuration) return undefined;
  const runtime = await loadRuntime(configuration, { ...supplies, dataFiles: dataFilesOf(source, supplies.dataFiles) });
  return evaluated(source, configuration, runtime);
}

/** With the runtime of another root. A setting that needs a function which that lacks is not told. */
export function lookupsWith(source: RootSource, runtime: Given['runtime']): Lookup[] {
  const configuration = hasLookups(source) ? builtFrom(source) : undefined;
  return configuration ? evaluated(source, configuration, runtime) : [];
}
