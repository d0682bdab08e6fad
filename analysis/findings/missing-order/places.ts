// Where a row's path leads in a resource.
import {
  derivedOf,
  distinct,
  isMetaBlock,
  iteratorName,
  nestedBlockType,
  providerNodeOf,
  remembered,
  type Attribute,
  type Block,
  type Scope,
} from '../../../parser/index.js';
import { plainValue, type Plain } from '../../evaluate/index.js';
import type { Path } from '../../knowledge/index.js';
import { valuesOf, type Run } from '../../predict/index.js';
import type { DeclaredNode } from '../own-nodes.js';
import { originsOf, textsAmong, unbound, type Context, type Origin } from './origins.js';

/** An argument or a nested block. `keys` is what is left of the path, and leads into the argument's value. */
export interface Place {
  readonly context: Context;
  readonly attribute: Attribute | undefined;
  readonly keys: readonly string[];
}

const isList = (value: Plain): value is readonly Plain[] => Array.isArray(value);

function isEmpty(value: Plain | undefined): boolean {
  if (value === undefined) return false;
  return value === null || value === '' || (isList(value) ? !value.length : value instanceof Map && !value.size);
}

type Values = (Plain | undefined)[];

/** What is known of one argument so far, since many rows read the same. The maps go by the keys into its value. */
interface Reading {
  values?: Values;
  readonly origins: Map<string, readonly Origin[]>;
  readonly texts: Map<string, readonly string[]>;
}

const noReadings = (): Map<Scope, Map<Attribute, Reading>> => new Map();

function readingOf(run: Run, { scope }: Context, attribute: Attribute): Reading {
  const inScope = remembered(derivedOf(run, noReadings), scope, () => new Map<Attribute, Reading>());
  return remembered(inScope, attribute, (): Reading => ({ origins: new Map(), texts: new Map() }));
}

/** What the argument is in each instance, where the source tells. An argument in a `dynamic` block may read its iterator. */
function valuesAt(run: Run, { context, attribute }: Place): Values {
  if (!attribute) return [];
  const reading = readingOf(run, context, attribute);
  reading.values ??= valuesOf(run, context, attribute.value).map(plainValue);
  return reading.values;
}

/** Whether the argument is null or empty in every instance. */
export function isBlank(run: Run, place: Place): boolean {
  const values = valuesAt(run, place);
  return values.length > 0 && values.every(isEmpty);
}

/** The bodies of a nested block, or of what a `dynamic` block makes. */
function bodiesOf(run: Run, context: Context, block: Block): [Context, Block][] {
  const forEach = block.attributes.get('for_each');
  if (block.type !== 'dynamic' || !forEach) return [[context, block]];
  if (isBlank(run, { context, attribute: forEach, keys: [] })) return [];
  const iterator = iteratorName(block);
  const bindings = new Map(context.bindings).set(iterator, { collection: forEach.value, context, part: 'entry' });
  return block.blocks.map((content) => [{ ...context, bindings }, content]);
}

function placesIn(run: Run, context: Context, body: Block, names: readonly string[]): Place[] {
  const [name, ...rest] = names;
  if (name === undefined) return [{ context, attribute: undefined, keys: [] }];
  const attribute = body.attributes.get(name);
  if (attribute) return [{ context, attribute, keys: rest }];
  const inner = body.blocks.filter((block) => (name === '*' ? !isMetaBlock(block) : nestedBlockType(block) === name));
  const deeper = inner
    .flatMap((block) => bodiesOf(run, context, block))
    .flatMap(([within, block]) => placesIn(run, within, block, name === '*' ? names : rest));
  return name === '*' ? [...placesIn(run, context, body, rest), ...deeper] : deeper;
}

function placesOfOne(run: Run, resource: DeclaredNode, alternatives: string): Place[] {
  const context = unbound(resource);
  return alternatives.split('|').flatMap((each) => placesIn(run, context, resource.declaration.block, each.split('.')));
}

export function originsAt(run: Run, { context, attribute, keys }: Place): readonly Origin[] {
  if (!attribute) return [];
  const { origins } = readingOf(run, context, attribute);
  return remembered(origins, keys.join('.'), () => originsOf(run.configuration, context, attribute.value, keys));
}

function providerOf({ configuration }: Run, { node }: DeclaredNode): DeclaredNode[] {
  const provider = providerNodeOf(node);
  const declared = provider && configuration.declared[provider.index];
  return declared ? [{ ...declared, node: provider }] : [];
}

function objectsAt(run: Run, resource: DeclaredNode, alternatives: string): DeclaredNode[] {
  if (alternatives === 'provider') return providerOf(run, resource);
  const origins = placesOfOne(run, resource, alternatives).flatMap((place) => originsAt(run, place));
  return origins.flatMap((origin) => (origin.kind === 'object' ? origin.object : []));
}

export function placesAt(run: Run, resource: DeclaredNode, path: Path): Place[] {
  const hops = path.split(' > ');
  let holders = [resource];
  for (const hop of hops.slice(0, -1)) {
    const objects = holders.flatMap((holder) => objectsAt(run, holder, hop));
    holders = [...new Map(objects.map((object) => [object.node, object])).values()];
  }
  return holders.flatMap((holder) => placesOfOne(run, holder, hops.at(-1) ?? ''));
}

/** The argument of the resource itself at which the path starts. */
export function startOf(run: Run, resource: DeclaredNode, path: Path): Place[] {
  return placesOfOne(run, resource, path.split(' > ')[0] ?? '');
}

function stringsIn(value: Plain | undefined, keys: readonly string[]): string[] {
  if (value === undefined || value === null) return [];
  if (typeof value !== 'object') return keys.length ? [] : [String(value)];
  if (isList(value)) return value.flatMap((item) => stringsIn(item, keys));
  const [key, ...rest] = keys;
  return (key === undefined ? [...value.values()] : [value.get(key)]).flatMap((item) => stringsIn(item, rest));
}

/** The texts that the argument has: its values where the source gives all of them, and otherwise its origins too. */
export function textsAt(run: Run, place: Place): readonly string[] {
  const { context, attribute, keys } = place;
  if (!attribute) return [];
  return remembered(readingOf(run, context, attribute).texts, keys.join('.'), () => {
    const values = valuesAt(run, place);
    const known = values.flatMap((value) => stringsIn(value, keys));
    const isKnown = values.length > 0 && !values.includes(undefined);
    return distinct(isKnown ? known : [...known, ...textsAmong(originsAt(run, place))]);
  });
}
