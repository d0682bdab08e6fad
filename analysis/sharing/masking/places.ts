// Walks blocks and expressions, and knows at each literal how sure it is that a secret stands there.
import {
  childrenOf,
  folderOf,
  isBorrowedPath,
  isLocalSource,
  joinPath,
  nestedBlockType,
  stepKey,
  textOf,
  type Block,
  type Body,
  type Call,
  type Expression,
  type NameReference,
} from '../../../parser/index.js';
import { hasFlag } from '../../editing/index.js';
import {
  MAP_OF_SECRETS,
  nestedSchema,
  SETTING_NAME,
  SETTING_VALUE,
  STEERING_ARGUMENTS,
  type Schema,
} from '../../knowledge/index.js';
import { certaintyOfName, isAboutASecret, isDistinctive, looksGenerated, surer, type Certainty } from './secret.js';
import type { Source } from './source.js';

export interface Place {
  readonly name: string;
  readonly certainty?: Certainty | undefined;
  /** Set where only a schema says so, of an argument such as `value` that holds plain settings too. */
  readonly mayBePlain?: boolean | undefined;
  readonly schema?: Schema | undefined;
  /** The modules whose references may pick a key out of this value. */
  readonly readers?: readonly string[] | undefined;
  /** Set inside a longer text, of which a reference need not be the secret part. */
  readonly isPart?: boolean;
  /** Set for the first argument of `format`. */
  readonly isFormat?: boolean;
}

/** What a walk reports, and what it asks about earlier walks. */
export interface Visitor {
  /** A literal, a template or a bare word in a place that holds a secret. */
  readonly onValue: (value: Expression, place: Place) => void;
  /** A secret comes from `var.NAME`, `local.NAME`, the key `.NAME` of either, or the file `/NAME`. */
  readonly onOrigin: (module: string, origin: string, certainty: Certainty) => void;
  readonly certaintyOf: (module: string, origin: string) => Certainty | undefined;
  readonly isReadOnce: (module: string, origin: string) => boolean;
}

/** Variable files and Terragrunt may serve any module, and a call with a remote source any that was downloaded. */
export const ANY_MODULE = '*';
const ANY_DOWNLOADED = '*/.terraform/';

interface Walk extends Visitor {
  readonly source: Source;
  readonly module: string;
}

type Entry = readonly [key: string, value: Expression];

function note({ onOrigin, module }: Walk, origin: string, certainty: Certainty): void {
  for (const each of [module, ANY_MODULE, ...(isBorrowedPath(`${module}/`) ? [ANY_DOWNLOADED] : [])])
    onOrigin(each, origin, certainty);
}

function originOf({ root, steps }: NameReference): string | undefined {
  const keys = steps.map(stepKey).filter((key) => typeof key === 'string');
  const isOwn = root === 'var' || root === 'local';
  if (keys.length === 1) return isOwn ? `${root}.${keys.join()}` : undefined;
  return keys.length && (isOwn || root === 'each' || root === 'include') ? `.${keys.at(-1) ?? ''}` : undefined;
}

function walkReference(walk: Walk, reference: NameReference, { certainty, mayBePlain, isPart }: Place): void {
  const origin = certainty && originOf(reference);
  if (!origin || isAboutASecret(origin)) return;
  const servesOthers = isPart === true || (mayBePlain && !walk.isReadOnce(walk.module, origin));
  note(walk, origin, servesOthers ? 'hinted' : certainty);
}

/** A word that lacks its quotes. The variable of a `for` is in lower case. */
function isUnquotedSecret({ root, steps }: NameReference, { certainty }: Place): boolean {
  return (
    !steps.length && (certainty === 'named' || certainty === 'declared') && isDistinctive(root) && /[A-Z\d]/.test(root)
  );
}

/** The name that a script, an option or a URL gives to what follows this text. */
function nameBefore(text: string | undefined, after: string | undefined): string | undefined {
  if (text === undefined) return undefined;
  if (text.endsWith(':') && after?.startsWith('@')) return 'password';
  return /(?:^--?([\w-]+)|([\w-]+)["']?(?:=|: ) ?["']?)$/.exec(text.slice(-100))?.slice(1).find(Boolean);
}

/** The parts of a template, or the items of a list. Each may be named by the one before it. */
function walkSequence(walk: Walk, parts: readonly Expression[], place: Place): void {
  parts.forEach((part, i) => {
    const name = nameBefore(textOf(parts[i - 1]), textOf(parts[i + 1]));
    const isNamed = name !== undefined && certaintyOfName(name) === 'named' && !textOf(part)?.startsWith('-');
    walkValue(walk, part, isNamed ? { name, certainty: surer(place.certainty, 'named') } : place);
  });
}

function walkCall(walk: Walk, { name, args }: Call, place: Place): void {
  const [first] = args;
  const path = textOf(first?.kind === 'template' ? first.parts.at(-1) : first);
  if (/^file(base64)?$/.test(name) && path && place.certainty && place.certainty !== 'hinted' && !place.mayBePlain)
    note(walk, `/${path.replace(/.*\//, '')}`, 'declared');
  const inner: Place = name === 'sensitive' ? { ...place, certainty: 'declared' } : place;
  const key = /^(get_env|lookup)$/.test(name) ? textOf(args.at(-2)) : undefined;
  const certainty = surer(inner.certainty, key === undefined ? undefined : certaintyOfName(key));
  args.forEach((argument, i) => {
    const isSteering = STEERING_ARGUMENTS.get(name)?.includes(i);
    const own = { ...inner, certainty: i ? certainty : inner.certainty, isFormat: !i && name.startsWith('format') };
    walkValue(walk, argument, isSteering ? { name: place.name } : own);
  });
}

function walkValue(walk: Walk, value: Expression, place: Place): void {
  const walkAll = (children: readonly Expression[], inner: Place): void =>
    children.forEach((child) => walkValue(walk, child, inner));
  const elsewhere = { name: place.name, readers: place.readers };
  switch (value.kind) {
    case 'literal':
      return place.certainty && walk.onValue(value, place);
    case 'template':
      if (place.certainty) walk.onValue(value, place);
      return walkSequence(walk, value.parts, { ...place, isPart: place.isPart === true || value.parts.length > 1 });
    case 'tuple':
      return walkSequence(walk, value.items, place);
    case 'reference':
      if (isUnquotedSecret(value, place)) walk.onValue(value, place);
      return walkReference(walk, value, place);
    case 'call':
      return walkCall(walk, value, place);
    case 'object':
      return walkEntries(
        walk,
        value.items.map(({ key, value: item }) => [textOf(key) ?? '', item]),
        place,
      );
    case 'conditional':
      walkValue(walk, value.condition, elsewhere);
      return walkAll([value.whenTrue, value.whenFalse], place);
    case 'access':
      return walkValue(walk, value.source, place);
    case 'for':
      walkValue(walk, value.collection, { ...elsewhere, certainty: place.certainty && 'hinted' });
      return walkValue(walk, value.value, place);
    case 'parentheses':
      return walkValue(walk, value.inner, place);
    default:
      return walkAll(childrenOf(value), elsewhere);
  }
}

/** What an entry has from the object around it. In a map of secrets by name, each text is one. */
function inherited({ certainty, name }: Place, key: string, { kind }: Expression): Certainty | undefined {
  if (certainty === 'declared' || !certainty) return certainty;
  if (isAboutASecret(key)) return undefined;
  if (SETTING_VALUE.test(key)) return certainty;
  const isOneOfMany = (MAP_OF_SECRETS.test(name) || SETTING_VALUE.test(name)) && !SETTING_NAME.test(key);
  return isOneOfMany && (kind === 'literal' || kind === 'template') ? 'named' : 'hinted';
}

/** `prefix` is how a reference names an entry, up to its key. */
function walkEntries(walk: Walk, entries: readonly Entry[], outer: Place, prefix = '.'): void {
  const setting = textOf(entries.find(([key]) => SETTING_NAME.test(key))?.[1]);
  const prefixes = walk.source.role === 'terragrunt' ? ['var.', 'local.', '.'] : [prefix];
  for (const [key, value] of entries) {
    const field = outer.schema?.get(key);
    const called = setting !== undefined && SETTING_VALUE.test(key) && certaintyOfName(setting) ? setting : key;
    // A provider's own `secret` that is not sensitive is the name of one.
    const byName = field && key === 'secret' ? 'hinted' : certaintyOfName(called);
    const byUse =
      outer.readers?.flatMap((module) => prefixes.map((each) => walk.certaintyOf(module, each + key))) ?? [];
    const own = byUse.reduce(surer, byName);
    const around = inherited(outer, key, value);
    const isSaid = own === 'named' || own === 'declared';
    const isNamed = called && !looksGenerated(called) && (own !== undefined || !around || field);
    walkValue(walk, value, {
      name: isNamed ? called : outer.name,
      certainty: field?.sensitive ? 'declared' : surer(own, around),
      mayBePlain: !isSaid && (field?.sensitive === true || outer.mayBePlain === true || around === 'declared'),
      schema: field && nestedSchema(field.type),
      readers: key === 'for_each' ? [walk.module] : outer.readers,
    });
  }
}

const entriesOf = ({ attributes }: Body): Entry[] => [...attributes].map(([name, { value }]) => [name, value]);

function walkBody(walk: Walk, body: Body, place: Place, prefix?: string): void {
  walkEntries(walk, entriesOf(body), place, prefix);
  for (const block of body.blocks) {
    const name = nestedBlockType(block);
    const field = place.schema?.get(name);
    const schema = name === 'content' && !field ? place.schema : field && nestedSchema(field.type);
    const holdsValue = certaintyOfName(name) === 'named' || /sensitive/.test(name);
    walkBody(walk, block, { name, schema, readers: place.readers, certainty: holdsValue ? 'named' : undefined });
  }
}

function walkVariable(walk: Walk, block: Block): void {
  const [label = ''] = block.labels;
  const name = `var.${label}`;
  if (hasFlag(block, 'sensitive') || hasFlag(block, 'ephemeral')) note(walk, name, 'declared');
  const certainty = surer(walk.certaintyOf(walk.module, name), certaintyOfName(label));
  for (const [key, value] of entriesOf(block)) {
    // A type may hold the defaults of optional attributes.
    if (key === 'default' || (key === 'type' && value.kind === 'call'))
      walkValue(walk, value, { name, certainty, readers: [walk.module] });
  }
}

function walkOutput(walk: Walk, block: Block): void {
  const [label = ''] = block.labels;
  const value = block.attributes.get('value')?.value;
  const byName = certaintyOfName(label);
  const certainty = hasFlag(block, 'sensitive') ? 'declared' : byName;
  if (value) walkValue(walk, value, { name: `output.${label}`, certainty, mayBePlain: byName !== 'named' });
}

function walkBlock(walk: Walk, block: Block): void {
  const { module, source } = walk;
  const { type: name, labels, attributes } = block;
  switch (name) {
    case 'variable':
      return walkVariable(walk, block);
    case 'output':
      return walkOutput(walk, block);
    case 'locals':
      return walkBody(walk, block, { name, readers: [module] }, 'local.');
    case 'module': {
      const from = textOf(attributes.get('source')?.value) ?? '';
      const callee = isLocalSource(from) ? joinPath(module, from) : ANY_DOWNLOADED;
      return walkBody(walk, block, { name, readers: [callee] }, 'var.');
    }
    default: {
      const schema = source.schemas.get(block);
      // Without a schema, a type such as `…_secret` says what its `value` is.
      const certainty = name === 'resource' && !schema ? certaintyOfName(labels[0] ?? '') : undefined;
      return walkBody(walk, block, { name, schema, certainty });
    }
  }
}

export function walkSource(source: Source, visitor: Visitor): void {
  const { parsed, role, path } = source;
  if (!parsed) return;
  const walk = { ...visitor, source, module: role === 'configuration' ? folderOf(path) : ANY_MODULE };
  const readers = role === 'data' ? undefined : [ANY_MODULE];
  walkEntries(walk, entriesOf(parsed), { name: 'secret', readers }, 'var.');
  for (const block of parsed.blocks) walkBlock(walk, block);
}
