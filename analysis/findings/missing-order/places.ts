// Where a row's path leads in a resource.
import {
  derivedOf,
  isMetaBlock,
  nestedBlockType,
  providerNodeOf,
  remembered,
  textOf,
  type Attribute,
  type Block,
  type Scope,
} from '../../../parser/index.js';
import { rootName } from '../../editing/index.js';
import { plainValue, type Plain } from '../../evaluate/index.js';
import type { Path } from '../../knowledge/index.js';
import { valuesOf, type Run } from '../../predict/index.js';
import type { DeclaredNode } from '../own-nodes.js';
import { NO_BINDINGS, originsOf, textsAmong, type Context, type Origin } from './origins.js';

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

/** Many rows read the same argument. */
const noValues = (): Map<Scope, Map<Attribute, Values>> => new Map();

/** What the argument is in each instance, where the source tells. An argument in a `dynamic` block may read its iterator. */
export function valuesAt(run: Run, { context, attribute }: Place): Values {
  if (!attribute) return [];
  const inScope = remembered(derivedOf(run, noValues), context.scope, () => new Map<Attribute, Values>());
  return remembered(inScope, attribute, () => valuesOf(run, context, attribute.value).map(plainValue));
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
  const written = block.attributes.get('iterator')?.value;
  const iterator = rootName(written) ?? textOf(written) ?? nestedBlockType(block);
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

function placesOfOne(run: Run, { scope, declaration }: DeclaredNode, alternatives: string): Place[] {
  const context = { scope, declaration, bindings: NO_BINDINGS };
  return alternatives.split('|').flatMap((each) => placesIn(run, context, declaration.block, each.split('.')));
}

export function originsAt({ configuration }: Run, { context, attribute, keys }: Place): Origin[] {
  return attribute ? originsOf(configuration, context, attribute.value, keys) : [];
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
export function textsAt(run: Run, place: Place): string[] {
  const values = valuesAt(run, place);
  const known = values.flatMap((value) => stringsIn(value, place.keys));
  const isKnown = values.length > 0 && !values.includes(undefined);
  return isKnown ? known : [...known, ...textsAmong(originsAt(run, place))];
}
