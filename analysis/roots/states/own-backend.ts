import {
  createModuleLoader,
  headerSpan,
  isOverridePath,
  readVariableValues,
  textOf,
  type Block,
  type Module,
  type Span,
  type VariableText,
} from '../../../parser/index.js';
import type { RootSource } from '../root-source.js';
import type { Unit } from '../terragrunt/index.js';
import { UNTOLD_BACKEND, type BackendSettings, type Told } from './identity.js';
import { namesIn, settingIn, settingInBlock } from './settings.js';

export interface OwnBackend extends BackendSettings {
  /** The block that names it. */
  readonly span?: Span | undefined;
  /** The text of that block's file. */
  readonly fileText?: string | undefined;
}

const LOCAL_BACKEND: BackendSettings = { type: 'local', get: () => undefined, names: [] };

/** One in an override file replaces the other as a whole, whichever file comes first. */
function backendBlockOf({ files }: Module): Block | undefined {
  const isOverride = (path: string): number => Number(isOverridePath(path));
  return files
    .toSorted((a, b) => isOverride(a.path) - isOverride(b.path))
    .flatMap(({ parsed }) => parsed.blocks)
    .flatMap(({ type, blocks }) => (type === 'terraform' ? blocks : []))
    .findLast(({ type }) => type === 'backend' || type === 'cloud');
}

/** Where a unit's module is not at hand, what Terragrunt generates for it still is. */
function moduleOf({ loader, folder, unit }: RootSource): Module | undefined {
  if (folder !== undefined) return loader.load(folder);
  return createModuleLoader(new Map(unit?.generated.map(({ name, text }) => [name, text]))).load('.');
}

function writtenBackend(source: RootSource): OwnBackend | undefined {
  const module = moduleOf(source);
  const block = module && backendBlockOf(module);
  if (!block) return undefined;
  const { values } = readVariableValues(source.loader, module, source.variables);
  const given: VariableText = (name) => (values.has(name) ? (textOf(values.get(name)?.value) ?? null) : undefined);
  return {
    type: block.type === 'cloud' ? block.type : block.labels[0],
    get: (name) => settingInBlock(module, given, block, name.split('.')),
    names: [...block.attributes.keys(), ...block.blocks.map(({ type }) => type)],
    span: source.folder === undefined ? source.unit?.span : headerSpan(block),
    fileText: module.files.find(({ path }) => path === block.file)?.text,
  };
}

/** Terragrunt hands its settings to `terraform init`, where they go before the block's own. */
function completedBy(unit: Unit, written: OwnBackend): OwnBackend {
  const { extra, span } = unit;
  // A generated block may be skipped, or give way to an override file.
  const isSetAside = !!unit.state?.file && unit.state.file.text !== written.fileText;
  const state = isSetAside ? undefined : unit.state;
  const isReplaced = !!state && (state.isGenerated || state.backend !== written.type);
  const get = (name: string): Told => {
    const path = name.split('.');
    const settings = [
      settingIn(extra.backendConfig, path),
      settingIn(state?.config, path),
      isReplaced ? undefined : written.get(name),
    ];
    return settings.find((setting) => setting !== undefined);
  };
  const names = [...namesIn(extra.backendConfig), ...namesIn(state?.config), ...(isReplaced ? [] : written.names)];
  return state ? { type: state.backend, get, names, span } : { ...written, get, names };
}

/** The backend that keeps a root's own state. `hasUnseenFiles` says that one may be declared out of sight. */
export function ownBackendOf(source: RootSource, hasUnseenFiles: boolean): OwnBackend {
  const { unit, folder } = source;
  const written = writtenBackend(source) ?? (hasUnseenFiles || folder === undefined ? UNTOLD_BACKEND : LOCAL_BACKEND);
  return unit ? completedBy(unit, written) : written;
}
