// Terraform knows the type of most unknown values, and answers from that alone where it can.
import { costOf, spend } from './budget.js';
import { passedOn } from './doubts.js';
import type { Meter } from './environment.js';
import { numberOf, stringOf } from './plain.js';
import type { Doubt, KnownType, Value } from './value.js';

export const STRING: KnownType = { kind: 'string' };
export const NUMBER: KnownType = { kind: 'number' };
export const BOOL: KnownType = { kind: 'bool' };
export const DYNAMIC: KnownType = { kind: 'dynamic' };
export const UNSIZED: KnownType = { kind: 'unsized' };

export const isPrimitive = (type: KnownType | undefined): boolean =>
  type?.kind === 'string' || type?.kind === 'number' || type?.kind === 'bool';

/** Whether the type may tell the value's length and keys, as that of a tuple or an object does. */
export const mayTellShape = (type: KnownType | undefined): boolean =>
  !type || type.kind === 'tuple' || type.kind === 'object';

/** An unknown value with this type. Any other value stays as it is. */
export function typed<T extends Value>(value: T, type: KnownType | undefined): T {
  return value.kind === 'unknown' && value.type !== type ? { ...value, type } : value;
}

/** An unknown result of an operation that Terraform may refuse for the types alone. */
export function mayBeRefused<T extends Value>(value: T): T {
  return value.kind === 'unknown' ? { ...value, mayFail: true } : value;
}

/** Undefined where it cannot be told. */
export function typeOf(value: Value): KnownType | undefined {
  if (value.kind === 'unknown') return value.type;
  if (value.kind === 'constant') {
    if (value.value === null) return undefined;
    if (typeof value.value === 'boolean') return BOOL;
    return typeof value.value === 'string' ? STRING : NUMBER;
  }
  if (value.kind === 'list') {
    if (value.form === 'tuple') return { kind: 'tuple', elements: value.items.map(typeOf) };
    return value.form === 'list' || value.form === 'set'
      ? { kind: value.form, element: typeOfAnyMember(value) }
      : undefined;
  }
  if (value.kind !== 'mapping' || value.rest || !value.form) return undefined;
  if (value.form === 'map') return { kind: 'map', element: typeOfAnyMember(value) };
  return { kind: 'object', fields: new Map([...value.fields].map(([name, field]) => [name, { type: typeOf(field) }])) };
}

/** Terraform knows the type that all the members of a list or a map have, and none for a tuple or an object. */
export function typeOfAnyMember(collection: Value): KnownType | undefined {
  if (collection.kind !== 'list' && collection.kind !== 'mapping') return undefined;
  if (collection.form === 'tuple' || collection.form === 'object') return DYNAMIC;
  if (collection.form !== 'list' && collection.form !== 'set' && collection.form !== 'map') return undefined;
  const [first] = collection.kind === 'list' ? collection.items : collection.fields.values();
  return first && typeOf(first);
}

/** Undefined too where the budget does not cover going through the value. */
export function typeWithinBudget(meter: Meter, value: Value): KnownType | undefined {
  return spend(meter, costOf([value])) ? typeOf(value) : undefined;
}

/** The type of a value that is one of the two, where each keeps its own. */
export function sharedType(a: KnownType | undefined, b: KnownType | undefined): KnownType | undefined {
  if (a === b || (isPrimitive(a) && a?.kind === b?.kind)) return a;
  return mayTellShape(a) || mayTellShape(b) || isPrimitive(a) || isPrimitive(b) ? undefined : UNSIZED;
}

/** What is left of a type once its value is converted to fit another. A number may then be a string. */
export function loosenedType(type: KnownType | undefined): KnownType | undefined {
  if (!type || type.kind === 'string' || type.kind === 'dynamic' || type.kind === 'unsized') return type;
  if (type.kind === 'list' || type.kind === 'map') return { kind: type.kind, element: loosenedType(type.element) };
  if (type.kind === 'set') return UNSIZED;
  return type.kind === 'number' || type.kind === 'bool' ? { kind: type.kind, mayBeText: true } : undefined;
}

/** The member of an unknown value, which has no more than its type. Undefined where the type has no such member. */
export function memberOfUnknown(holder: Doubt, key: Value): Doubt | undefined {
  const { type } = holder;
  const inside: Doubt = { ...passedOn(holder), mayBeNull: true };
  const isWritten = key.kind === 'constant';
  const position = numberOf(key);
  switch (type?.kind) {
    case 'dynamic':
      return typed(inside, type);
    case 'map':
      return typed(inside, type.element);
    case 'list':
      return isWritten && position === undefined ? undefined : typed(inside, type.element);
    case 'tuple':
      if (!isWritten) return typed(inside, DYNAMIC);
      return position !== undefined && position in type.elements ? typed(inside, type.elements[position]) : undefined;
    case 'object': {
      if (!isWritten) return typed(inside, DYNAMIC);
      const field = type.fields.get(stringOf(key) ?? '');
      // Another release of the provider may have the attribute.
      return field ? typed(inside, field.type) : mayBeRefused(inside);
    }
    case 'unsized':
    case undefined:
      return mayBeRefused(inside);
    default:
      return undefined;
  }
}
