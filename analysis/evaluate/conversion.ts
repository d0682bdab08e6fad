import { asReference, parseExpression, textOf, type Expression } from '../../parser/index.js';
import { costOf, MEMBERS_PER_UNIT, spend, tooLargeFor } from './budget.js';
import { member } from './collections.js';
import { breadthOf, fieldsOf, itemsOf, list, mapFields, mapping, restOf, sampled, takenFrom } from './containers.js';
import type { Meter } from './environment.js';
import { numberOf, truthOf } from './plain.js';
import { markedLike } from './sensitivity.js';
import { mayTellShape, typed } from './typing.js';
import { asString, toSet, unify } from './unify.js';
import {
  constant,
  isContainer,
  isNull,
  NULL,
  type Constant,
  type Doubt,
  type KnownType,
  type List,
  type Mapping,
  type Value,
} from './value.js';

/** A variable's type, or an attribute's. */
export type Type =
  | { readonly kind: 'string' | 'number' | 'bool' | 'dynamic' }
  | { readonly kind: 'list' | 'set' | 'map'; readonly element: Type }
  | { readonly kind: 'tuple'; readonly elements: readonly Type[] }
  | { readonly kind: 'object'; readonly fields: ReadonlyMap<string, { type: Type; fallback?: Value | undefined }> };

const DYNAMIC: Type = { kind: 'dynamic' };

/** Reads a type constraint. `valueOf` evaluates the defaults of optional attributes. */
export function readType(written: Expression | undefined, valueOf: (fallback: Expression) => Value): Type {
  const quoted = textOf(written);
  const type = quoted === undefined ? written : parseExpression(quoted);
  if (type?.kind !== 'call') {
    const kind = asReference(type)?.root;
    if (kind === 'list' || kind === 'map') return { kind, element: DYNAMIC };
    return kind === 'string' || kind === 'number' || kind === 'bool' ? { kind } : DYNAMIC;
  }
  const { name: kind, args } = type;
  const [inner] = args;
  if (kind === 'list' || kind === 'set' || kind === 'map') return { kind, element: readType(inner, valueOf) };
  if (kind === 'tuple' && inner?.kind === 'tuple')
    return { kind, elements: inner.items.map((item) => readType(item, valueOf)) };
  if (kind !== 'object' || inner?.kind !== 'object') return DYNAMIC;
  const fields = inner.items.map(({ key, value }) => {
    const [declared, fallback] = value.kind === 'call' && value.name === 'optional' ? value.args : [value];
    const own = readType(declared, valueOf);
    return [textOf(key) ?? '', { type: own, fallback: fallback && convert(valueOf(fallback), own) }] as const;
  });
  return { kind, fields: new Map(fields) };
}

function convertConstant(value: Constant, { kind }: Type): Value {
  if (kind === 'string') return asString(value);
  if (typeof value.value !== 'string') return value;
  if (kind === 'number') return constant(numberOf(value) ?? value.value);
  return kind === 'bool' ? constant(truthOf(value) ?? value.value) : value;
}

function convertAll(values: readonly Value[], element: Type): readonly Value[] {
  if (element.kind === 'dynamic') return unify(values) ?? values;
  return values.map((value) => convert(value, element));
}

function convertList(value: List, type: Type): Value {
  const items = itemsOf(value);
  if (type.kind === 'tuple') {
    const converted = items.map((item, i) => convert(item, type.elements[i] ?? DYNAMIC));
    return list(converted, 'tuple');
  }
  if (type.kind !== 'list' && type.kind !== 'set') return value;
  const converted = list(convertAll(items, type.element), 'list');
  return type.kind === 'set' ? toSet(converted) : converted;
}

function convertMapping(value: Mapping, type: Type): Value {
  if (type.kind === 'object') {
    const fields = [...type.fields].map(([name, { type: inner, fallback }]) => {
      const given = value.fields.has(name) || value.rest?.get(name) ? member(value, constant(name)) : NULL;
      return [name, isNull(given) && fallback ? fallback : convert(given, inner)] as const;
    });
    return mapping(new Map(fields), 'object');
  }
  if (type.kind !== 'map') return value;
  const fields = fieldsOf(value);
  const converted = convertAll([...fields.values()], type.element).values();
  const inOrder = mapFields(fields, (field) => converted.next().value ?? field);
  return mapping(inOrder, 'map', restOf(value));
}

/** Optional attributes get their defaults, others are dropped, and lists may become sets. What does not fit stays. */
export function convert(value: Value, type: Type): Value {
  return type.kind === 'dynamic' ? value : markedLike(value, convertByKind(value, type));
}

/** An object gains a member for each attribute of its type. */
function widthOf(type: Type): number {
  if (type.kind === 'object')
    return [...type.fields.values()].reduce((most, field) => Math.max(most, widthOf(field.type)), type.fields.size);
  return 'element' in type ? widthOf(type.element) : 1;
}

export function convertWithinBudget(meter: Meter, value: Value, type: Type): Value {
  if (type.kind === 'dynamic' || !isContainer(value)) return convert(value, type);
  const cost = costOf([value]) + (breadthOf(value) * widthOf(type)) / MEMBERS_PER_UNIT;
  return spend(meter, cost) ? convert(value, type) : tooLargeFor([value]);
}

/** The parts of a type that say `any` keep whatever type they had. */
function toldPartOf(type: Type): KnownType | undefined {
  if (type.kind === 'tuple') return { kind: 'tuple', elements: type.elements.map(toldPartOf) };
  if (type.kind === 'object') {
    const fields = [...type.fields].map(([name, field]) => [name, { type: toldPartOf(field.type) }] as const);
    return { kind: 'object', fields: new Map(fields) };
  }
  if ('element' in type) return { kind: type.kind, element: toldPartOf(type.element) };
  return type.kind === 'dynamic' ? undefined : type;
}

/** A list or a map that is made of a tuple or an object keeps its length. */
function convertUnknown(value: Doubt, type: Type): Value {
  const keepsLength = (type.kind === 'list' || type.kind === 'map') && mayTellShape(value.type);
  const converted = typed(value, toldPartOf(type));
  if (type.kind === 'set') return typed(toSet(converted), converted.type);
  return keepsLength ? { ...converted, hint: 'shape' } : converted;
}

function convertByKind(value: Value, type: Type): Value {
  if (value.kind === 'constant') return convertConstant(value, type);
  if (value.kind === 'unknown') return convertUnknown(value, type);
  if (value.kind === 'list') return convertList(value, type);
  if (value.kind === 'mapping') return convertMapping(value, type);
  if (!('element' in type)) return value;
  const converted =
    value.kind === 'sampled' && !value.doubt
      ? sampled(convert(takenFrom(value, value.sample), type.element), value.nonEmpty, value.hidden)
      : value;
  return type.kind === 'set' ? toSet(converted) : converted;
}
