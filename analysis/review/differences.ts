// The arguments in which an object differs from what the old revision gave it.
import { distinct, type Declared } from '../../parser/index.js';
import {
  defaultOf,
  effectOfChange,
  isReplacing,
  isTriggerArgument,
  isUpdatedInPlace,
  nestedSchema,
  presentNameOf,
  schemaOf,
  usesOlderSdk,
  type Field,
  type Schema,
  type Schemas,
} from '../knowledge/index.js';
import {
  constantIn,
  entriesOf,
  isListed,
  likenessOf,
  literal,
  partsOf,
  type Fields,
  type Form,
  type Forms,
} from './forms/index.js';
import { asStored, isSameDocument } from './stored.js';

export interface Difference {
  /** After its enclosing blocks. */
  readonly path: readonly string[];
  /** `default` is an argument that only one side sets, to what may be the provider's default. */
  readonly likeness: 'differs' | 'maybe' | 'default';
  /** Undefined where only the provider knows. */
  readonly effect: 'replace' | 'update' | undefined;
  readonly old: Form | undefined;
  readonly current: Form | undefined;
}

export interface Comparison extends Declared {
  readonly forms: Forms;
  readonly schemas: Schemas;
}

/** For an argument that only one side sets. No schema says what a provider takes without it. */
function ofOneSided(set: Form, field: Field | undefined, name: string, replaces: boolean): Difference['likeness'] {
  const { content, isUnknown } = set.shape;
  if (isUnknown) return 'differs';
  const mayBeUnset = (part: Form): boolean => part.shape.content.kind === 'symbol' && !part.shape.readsObjects;
  const isOpen = content.kind === 'call' && !/^(\$\{\}|jsonencode|yamlencode)$/.test(content.name);
  if (mayBeUnset(set) || (isOpen && !(content.name === 'merge' && partsOf(set).some(isListed)))) return 'maybe';
  if (field?.type.kind === 'dynamic' || isTriggerArgument(name) || isListed(set)) return 'differs';
  const value = constantIn(set)?.value;
  const isUsual = value === false || value === 0 || value === '' || (replaces && value === true);
  return isUsual || field?.computed ? 'default' : 'differs';
}

const fieldsIn = (form: Form | undefined): Fields =>
  form?.shape.content.kind === 'map' ? form.shape.content.fields : new Map();

/** Nested blocks side by side. Of a set, those that stay are left out first. Undefined where they cannot be listed. */
function blockPairs(forms: Forms, field: Field, old?: Form, current?: Form): [Fields, Fields][] | undefined {
  const blocksOf = (form?: Form): Form[] | undefined =>
    form?.shape.content.kind === 'map' ? [form] : form ? entriesOf(forms, form)?.map(([, item]) => item) : [];
  const [olds, news] = [blocksOf(old), blocksOf(current)];
  if (!olds || !news || [...olds, ...news].some(({ shape }) => shape.content.kind !== 'map')) return undefined;
  const without = (own: Form[], others: Form[]): Form[] => {
    const ids = new Set(field.type.kind === 'set' ? others.map(({ shape }) => shape.id) : []);
    return own.filter(({ shape }) => !ids.has(shape.id));
  };
  const [a, b] = [without(olds, news), without(news, olds)];
  return Array.from({ length: Math.max(a.length, b.length) }, (_, i) => [fieldsIn(a[i]), fieldsIn(b[i])]);
}

function ofArgument(
  at: Comparison,
  path: string[],
  schema: Schema | undefined,
  old?: Form,
  current?: Form,
): Difference[] {
  const { forms, schemas, declaration } = at;
  const name = path.at(-1) ?? '';
  const field = schema?.get(name);
  if (old?.shape.id === current?.shape.id || field?.writeOnly) return [];
  const usual = defaultOf(declaration.type, path);
  const unset = usual === undefined ? undefined : literal(forms, usual);
  const [a, b] = [old, current].map((form) => asStored(forms, form, field?.type) ?? unset);
  const both = a && b && (isSameDocument(name, a, b) ? 'same' : likenessOf(a, b));
  const set = b ?? a;
  if (!set || both === 'same') return [];
  // The older plugin SDK keeps a computed argument that is no longer set.
  if (!b && field?.computed && usesOlderSdk(declaration.type, schemaOf(schemas, at) ?? new Map())) return [];
  const listed = effectOfChange(schemas, at, path);
  const pairs =
    field && (listed === 'by-member' || (a && b && field.isBlock)) && blockPairs(forms, field, old, current);
  const inside = pairs ? pairs.flatMap(([x, y]) => ofFields(at, path, nestedSchema(field.type), x, y)) : [];
  if (inside.length) return inside;
  const isUpdate =
    listed === 'update' || listed === 'likely-update' || (!listed && isUpdatedInPlace(declaration.type, path));
  const effect = isReplacing(listed) ? 'replace' : isUpdate ? 'update' : undefined;
  return [{ path, likeness: both ?? ofOneSided(set, field, name, effect === 'replace'), effect, old, current }];
}

function ofFields(
  at: Comparison,
  path: string[],
  schema: Schema | undefined,
  old: Fields,
  current: Fields,
): Difference[] {
  const names = distinct([...current.keys(), ...old.keys()]);
  return names.flatMap((name) => ofArgument(at, [...path, name], schema, old.get(name), current.get(name)));
}

export function differencesOf(at: Comparison, old: Fields, current: Fields): Difference[] {
  const named = (fields: Fields): Fields =>
    new Map([...fields].map(([name, form]) => [presentNameOf(at.declaration.type, name), form]));
  return ofFields(at, [], schemaOf(at.schemas, at), named(old), named(current));
}
