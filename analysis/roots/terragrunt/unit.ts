import {
  addToGroup,
  folderOf,
  gap,
  headerSpan,
  isConfigurationPath,
  isJsonPath,
  joinPath,
  parseHcl,
  spanOf,
  UNIT_FILE,
  type Attribute,
  type Block,
  type Diagnostic,
  type Expression,
  type ModuleSource,
  type Site,
  type Span,
} from '../../../parser/index.js';
import { unwrap } from '../../editing/index.js';
import { doubtOf, fieldsOf, itemsOf, OPAQUE, stringOf, truthOf, type Value } from '../../evaluate/index.js';
import { blocksOf, openUnitFile, type UnitContext, type UnitFile } from './configuration.js';
import { pathInWorkspace } from '../place.js';

export interface UnitDependency {
  readonly folder: string;
  readonly kind: 'implicit' | 'explicit';
  readonly site: Site;
  /** Whether its `enabled` cannot be told. */
  readonly isDoubtful: boolean;
}

export interface GeneratedFile {
  readonly name: string;
  readonly text: string;
  readonly span: Span;
  readonly overwrites: boolean;
}

/** A folder with a `terragrunt.hcl`, with its includes merged in. */
export interface Unit {
  readonly folder: string;
  readonly dependencies: readonly UnitDependency[];
  /** The folder of its module. Undefined for one that is downloaded, or whose source cannot be told. */
  readonly moduleFolder: string | undefined;
  readonly remoteSource: ModuleSource | undefined;
  readonly inputs: ReadonlyMap<string, Value>;
  /** Whether `inputs` surely names every variable that the unit sets. */
  readonly hasAllInputs: boolean;
  readonly generated: readonly GeneratedFile[];
  /** Whether Terragrunt may add configuration that cannot be seen. */
  readonly isPartial: boolean;
  readonly state: { readonly backend: string | undefined; readonly config: Value | undefined } | undefined;
  /** The paths of the files that it includes. */
  readonly includes: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

interface Placed {
  readonly file: UnitFile;
  readonly block: Block;
}

const placedBlocks = (layers: readonly UnitFile[], type: string): Placed[] =>
  layers.flatMap((file) => blocksOf(file, type).map((block) => ({ file, block })));

/** Of the blocks that set an attribute, the last one counts. */
function setting(
  blocks: readonly Placed[],
  name: string,
): { readonly value?: Value | undefined; readonly span?: Span | undefined } {
  const last = blocks.findLast(({ block }) => block.attributes.has(name));
  return { value: last?.file.valueOf(last.block, name), span: last?.block.attributes.get(name) };
}

function byLabel(blocks: readonly Placed[]): Map<string, Placed[]> {
  const groups = new Map<string, Placed[]>();
  for (const placed of blocks) addToGroup(groups, placed.block.labels[0] ?? '', placed);
  return groups;
}

function dependenciesOf(
  { disk, unit }: UnitContext,
  layers: readonly UnitFile[],
  diagnostics: Diagnostic[],
): UnitDependency[] {
  const found: UnitDependency[] = [];
  const add = (
    path: Value | undefined,
    span: Span,
    attribute: string,
    kind: UnitDependency['kind'],
    isDoubtful = false,
  ): void => {
    const written = stringOf(path);
    const message = `The path in \`${attribute}\` depends on something that only Terragrunt can work out, so that edge is left out.`;
    if (written === undefined) return void diagnostics.push(gap('warning', message, span));
    const target = pathInWorkspace(disk, unit, written);
    found.push({
      folder: target.endsWith('.hcl') ? folderOf(target) : target,
      kind,
      isDoubtful,
      site: { ...spanOf(span.file, span), attribute },
    });
  };
  for (const [name, blocks] of byLabel(placedBlocks(layers, 'dependency'))) {
    const enabled = setting(blocks, 'enabled').value;
    const isEnabled = enabled ? truthOf(enabled) : true;
    const { value, span } = setting(blocks, 'config_path');
    if (span && isEnabled !== false) add(value, span, `dependency.${name}`, 'implicit', !isEnabled);
  }
  for (const placed of placedBlocks(layers, 'dependencies')) {
    const { value, span } = setting([placed], 'paths');
    if (span)
      for (const path of value?.kind === 'list' ? itemsOf(value) : [value]) add(path, span, 'dependencies', 'explicit');
  }
  return found;
}

/** Terragrunt writes a registry module as `tfr://HOST/NAMESPACE/NAME/PROVIDER?version=…`. */
function remoteSourceOf(written: string): ModuleSource {
  const [, source, version] = /^tfr:\/\/\/?(.*)\?version=(.*)$/.exec(written) ?? [];
  return source ? { source, version } : { source: written };
}

const isRemote = (source: string): boolean => /::|:\/\/|^git@|^[\w-]+(\.[\w-]+)+\//.test(source);

/** The text of a part of one of the block's attributes. */
function textOfPart({ file }: Placed, attribute: Attribute, value: Expression): string | undefined {
  return stringOf(file.valueOf({ attributes: new Map([['part', { ...attribute, value }]]), blocks: [] }, 'part'));
}

/** An attribute's text, or where its condition cannot be told, the text of each branch that can. */
function textsOf(placed: Placed, name: string): string[] {
  const attribute = placed.block.attributes.get(name);
  if (!attribute) return [];
  const whole = textOfPart(placed, attribute, attribute.value);
  if (whole !== undefined) return [whole];
  const [sole, another] = attribute.value.kind === 'template' ? attribute.value.parts : [attribute.value];
  const inner = unwrap(sole && !another ? sole : attribute.value);
  return inner.kind === 'conditional'
    ? [inner.whenTrue, inner.whenFalse].flatMap((branch) => textOfPart(placed, attribute, branch) ?? [])
    : [];
}

function moduleOf(
  { disk, unit }: UnitContext,
  layers: readonly UnitFile[],
): Pick<Unit, 'moduleFolder' | 'remoteSource'> {
  const placed = placedBlocks(layers, 'terraform').findLast(({ block }) => block.attributes.has('source'));
  const options = placed ? textsOf(placed, 'source') : ['.'];
  // Where the environment picks between a release and the working copy, the working copy is what can be checked.
  const written = options.find((text) => !isRemote(text)) ?? (options.length === 1 ? options[0] : undefined);
  if (written === undefined) return { moduleFolder: undefined, remoteSource: undefined };
  if (isRemote(written)) return { moduleFolder: undefined, remoteSource: remoteSourceOf(written) };
  return { moduleFolder: pathInWorkspace(disk, unit, written.replace(/\?.*/, '')), remoteSource: undefined };
}

/** The block's text, with a stand-in for each part that only Terragrunt can work out. */
function contentsOf(placed: Placed): string | undefined {
  const attribute = placed.block.attributes.get('contents');
  if (attribute?.value.kind !== 'template') return stringOf(placed.file.valueOf(placed.block, 'contents'));
  return attribute.value.parts.map((part) => textOfPart(placed, attribute, part) ?? 'null').join('');
}

function generatedBy(layers: readonly UnitFile[]): { readonly generated: GeneratedFile[]; readonly isWhole: boolean } {
  const generated: GeneratedFile[] = [];
  let isWhole = !layers.some(({ parsed }) => parsed.attributes.has('generate'));
  for (const blocks of byLabel(placedBlocks(layers, 'generate')).values()) {
    const last = blocks.at(-1);
    const argument = (name: string): Value | undefined => last?.file.valueOf(last.block, name);
    const name = stringOf(argument('path'));
    if (!last || truthOf(argument('disable')) || (name && (name.includes('/') || !isConfigurationPath(name)))) continue;
    const text = contentsOf(last);
    if (!name || text === undefined || (!isJsonPath(name) && parseHcl(name, text).diagnostics.length)) isWhole = false;
    else
      generated.push({
        name,
        text,
        span: headerSpan(last.block),
        overwrites: stringOf(argument('if_exists')) !== 'skip',
      });
  }
  return { generated, isWhole };
}

function inputsOf(layers: readonly UnitFile[]): Pick<Unit, 'inputs' | 'hasAllInputs'> {
  const values = layers.flatMap((file) => file.valueOf(file.parsed, 'inputs') ?? []);
  const entries = values.flatMap((value) => (value.kind === 'mapping' ? [...fieldsOf(value)] : []));
  // Terragrunt has every input before Terraform starts, so none is unknown at plan time.
  const inputs = new Map(entries.map(([name, value]) => [name, doubtOf(value) ? OPAQUE : value]));
  return { inputs, hasAllInputs: values.every((value) => value.kind === 'mapping' && !value.rest) };
}

export function readUnit(context: UnitContext): Unit | undefined {
  const own = openUnitFile(context, joinPath(context.unit, UNIT_FILE), {
    folder: context.unit,
    isIncluded: false,
    depth: 0,
  });
  if (!own) return undefined;
  const merged = own.includes().filter(({ block }) => stringOf(own.valueOf(block, 'merge_strategy')) !== 'no_merge');
  const layers = [...merged.flatMap(({ file }) => file ?? []), own];
  const diagnostics = layers.flatMap(({ parsed }) => parsed.diagnostics);
  const unseen = merged.filter(({ file }) => !file);
  for (const { block } of unseen) {
    const message =
      'The included file is not among these, so what it adds is not known. Open a folder that holds it too.';
    diagnostics.push(gap('warning', message, headerSpan(block)));
  }
  const { generated, isWhole } = generatedBy(layers);
  const { inputs, hasAllInputs } = inputsOf(layers);
  const state = placedBlocks(layers, 'remote_state');
  return {
    folder: context.unit,
    dependencies: dependenciesOf(context, layers, diagnostics),
    ...moduleOf(context, layers),
    inputs,
    hasAllInputs: hasAllInputs && !unseen.length,
    generated,
    isPartial: !isWhole || unseen.length > 0,
    state: state.length
      ? { backend: stringOf(setting(state, 'backend').value), config: setting(state, 'config').value }
      : undefined,
    includes: own.includes().flatMap(({ file }) => file?.path ?? []),
    diagnostics,
  };
}
