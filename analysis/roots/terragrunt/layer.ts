import type { Body, Site } from '../../../parser/index.js';
import { OPAQUE, truthOf, type Value } from '../../evaluate/index.js';
import type { Section, Setting, UnitDependency, UnitFile } from './model.js';
import {
  blockSection,
  blocksOf,
  itemsIn,
  knownFields,
  objectSection,
  repeatsIn,
  settingOf,
  textsIn,
} from './sections.js';

/** A dependency, by its path as it is written. */
export interface Wait extends Omit<UnitDependency, 'folder'> {
  readonly path: Value;
}

type Labelled = ReadonlyMap<string, Section>;

/** What one file says, or several once they are merged. */
export interface Layer {
  readonly dependencyBlocks: Labelled;
  /** Terragrunt lists these for each file before it merges, so they outlive their blocks. Undefined where no block lists any. */
  readonly waits: readonly Wait[] | undefined;
  readonly inputs: () => Setting | undefined;
  readonly source: () => Setting | undefined;
  /** The `terraform` blocks that say which files are copied. */
  readonly copyRules: readonly Section[];
  readonly extraArguments: Labelled;
  readonly beforeHooks: Labelled;
  readonly afterHooks: Labelled;
  readonly generate: Labelled;
  /** The `generate` blocks whose name was taken already. */
  readonly generatedTwice: Labelled;
  readonly remoteState: Section | undefined;
  readonly exclude: Section | undefined;
}

/** Stands for a file that cannot be read. */
export function unseenLayer({ span }: Section): Layer {
  return {
    dependencyBlocks: new Map(),
    waits: undefined,
    inputs: () => ({ value: OPAQUE, span, evaluate: () => OPAQUE }),
    source: () => undefined,
    copyRules: [],
    extraArguments: new Map(),
    beforeHooks: new Map(),
    afterHooks: new Map(),
    generate: new Map(),
    generatedTwice: new Map(),
    remoteState: undefined,
    exclude: undefined,
  };
}

const siteOf = ({ span }: Setting, attribute: string): Site => ({ ...span, attribute });

function whileUnapplied(block: Section): Wait['whileUnapplied'] {
  if (truthOf(block.get('skip_outputs')?.value) === true) return 'skips';
  if (!block.get('mock_outputs')) return undefined;
  const commands = block.get('mock_outputs_allowed_terraform_commands');
  const allowed = textsIn(commands);
  if (commands && !allowed.includes('plan')) return 'mocks-some-commands';
  return !commands || allowed.includes('apply') ? 'mocks' : 'mocks-for-plan';
}

function mockedBy(block: Section): Wait['mocked'] {
  const mocks = block.get('mock_outputs');
  const fields = mocks ? knownFields(mocks.value) : new Map<string, Value>();
  return fields && [...fields.keys()];
}

/** A `dependency` block's wait, whether or not it is enabled. */
export function waitOf([name, block]: readonly [string, Section]): Wait[] {
  const path = block.get('config_path');
  if (!path) return [];
  const site = siteOf(path, `dependency.${name}`);
  const ofMocks = { whileUnapplied: whileUnapplied(block), mocked: mockedBy(block) };
  return [{ path: path.value, kind: 'implicit', site, isDoubtful: false, ...ofMocks }];
}

export function enabledWaitOf(entry: readonly [string, Section]): Wait[] {
  const enabled = entry[1].get('enabled');
  const isEnabled = enabled ? truthOf(enabled.value) : true;
  return isEnabled === false ? [] : waitOf(entry).map((wait) => ({ ...wait, isDoubtful: !isEnabled }));
}

export const blockWaitsOf = ({ dependencyBlocks }: Layer): Wait[] => [...dependencyBlocks].flatMap(enabledWaitOf);

function listedWaits(block: Section): Wait[] {
  return itemsIn(block.get('paths')).map((item) => ({
    path: item.value,
    kind: 'explicit',
    site: siteOf(item, 'dependencies'),
    isDoubtful: false,
  }));
}

/** `generate = { … }` may stand for the blocks. */
function generateObjects(setting: Setting | undefined): [string, Section][] {
  if (!setting) return [];
  const fields = knownFields(setting.value) ?? new Map([['', OPAQUE]]);
  return [...fields].map(([name, object]) => [name, objectSection(object, setting.span)]);
}

export function layerOf(file: UnitFile): Layer {
  const { parsed } = file;
  const labelled = (body: Body, type: string): [string, Section][] =>
    blocksOf(body, type).map((block) => [block.labels[0] ?? '', blockSection(file, block)]);
  const inTerraform = (type: string): [string, Section][] =>
    blocksOf(parsed, 'terraform').flatMap((block) => labelled(block, type));
  const sections = (type: string): Section[] => blocksOf(parsed, type).map((block) => blockSection(file, block));

  const [named, listed, terraform] = [labelled(parsed, 'dependency'), sections('dependencies'), sections('terraform')];
  const hasWaits = named.length + listed.length > 0;
  const generate = [...labelled(parsed, 'generate'), ...generateObjects(settingOf(file, parsed, 'generate'))];
  const stateObject = settingOf(file, parsed, 'remote_state');
  return {
    dependencyBlocks: new Map(named),
    waits: hasWaits ? [...named.flatMap(enabledWaitOf), ...listed.flatMap(listedWaits)] : undefined,
    inputs: () => settingOf(file, parsed, 'inputs'),
    source: () => terraform.at(-1)?.get('source'),
    copyRules: terraform,
    extraArguments: new Map(inTerraform('extra_arguments')),
    beforeHooks: new Map(inTerraform('before_hook')),
    afterHooks: new Map(inTerraform('after_hook')),
    generate: new Map(generate),
    generatedTwice: new Map(repeatsIn(generate)),
    remoteState: stateObject ? objectSection(stateObject.value, stateObject.span) : sections('remote_state').at(-1),
    exclude: sections('exclude').at(-1),
  };
}
