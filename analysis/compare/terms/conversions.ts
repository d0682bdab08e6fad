// What a variable's type does to its value.
import type { Field } from '../../knowledge/index.js';
import { OR_DEFAULT } from './definitions.js';
import { inside, type Reduce } from './reducer.js';
import { call, constant, mapFields, NULL, type Term } from './term.js';

type Converted = Extract<Term, { kind: 'converted' }>;

export const PRIMITIVES = new Set(['string', 'number', 'bool']);

export const converted = (type: Term, value: Term): Term => ({ kind: 'converted', type, value });

function nameOf(type: Term): string {
  if (type.kind === 'constant') return String(type.value);
  return type.kind === 'symbol' || type.kind === 'call' ? type.name : 'any';
}

const argumentOf = (type: Term): Term | undefined => (type.kind === 'call' ? type.args[0] : undefined);

/** Whether it leaves the members of a list or map as they are, but for turning one primitive into another. */
function isPlain(type: Term): boolean {
  const [name, element] = [nameOf(type), argumentOf(type)];
  if (name === 'list' || name === 'map') return !element || isPlain(element);
  return name === 'any' || PRIMITIVES.has(name);
}

function asField(declared: Term, given: Term): Term {
  const [type = declared, fallback] = declared.kind === 'call' && declared.name === 'optional' ? declared.args : [];
  return converted(type, fallback ? call(OR_DEFAULT, given, fallback) : given);
}

/** A member of a converted value, from that member of the original. Undefined where the type does not tell. */
export function convertedMember({ type }: Converted, name: string | undefined, original: Term): Term | undefined {
  const inner = argumentOf(type);
  if (nameOf(type) === 'list' || nameOf(type) === 'map') return inner ? converted(inner, original) : original;
  const declared = inner?.kind === 'object' && name !== undefined ? inner.fields.get(name) : undefined;
  return declared && asField(declared, original);
}

/** Of a root variable. One with no type is taken to be like its default. */
export function declaredTypeOf(value: Term): string | undefined {
  const settings = value.kind === 'symbol' ? value.variable?.block.attributes : undefined;
  const [written, fallback] = [settings?.get('type')?.value, settings?.get('default')?.value];
  if (!written && fallback?.kind === 'literal')
    return typeof fallback.value === 'boolean' ? 'bool' : typeof fallback.value;
  if (written?.kind === 'call') return written.name;
  return written?.kind === 'reference' ? written.root : undefined;
}

function toPrimitive(name: string, value: Term): Term {
  if (value.kind !== 'constant') {
    const known = declaredTypeOf(value);
    return known !== undefined && known !== name && PRIMITIVES.has(known) ? call(`as ${name}`, value) : value;
  }
  if (name === 'string') return constant(String(value.value));
  if (name === 'number') return constant(Number(value.value));
  return constant(String(value.value) === 'true');
}

function toObject(fields: ReadonlyMap<string, Term>, given: ReadonlyMap<string, Term>): Term {
  const entries = [...fields].map(([name, declared]) => [name, asField(declared, given.get(name) ?? NULL)] as const);
  return { kind: 'object', fields: new Map(entries) };
}

/** The name of a call that gives its first argument in the one type that all of the others fit. */
export const UNIFIED = '<any>';

/** What becomes of each of a collection's members. Under `any`, that depends on the others. */
function asElement(type: Term, members: readonly Term[]): (member: Term) => Term {
  const isOpen = nameOf(type) === 'any' && members.length > 1;
  return (member) => (isOpen ? call(UNIFIED, member, ...members) : converted(type, member));
}

export function reduceConversion({ type, value: written }: Converted, reduce: Reduce): Term {
  const [name, inner, value] = [nameOf(type), argumentOf(type), reduce(written)];
  const within = inside(value, (each) => converted(type, each));
  if (within) return within;
  if (value.kind === 'constant' && value.value === null) return value;
  const original = value.kind === 'call' && value.name === `as ${name}` && value.args[0];
  if (original) return reduce(converted(type, original));
  if (PRIMITIVES.has(name)) return toPrimitive(name, value);
  if (!inner) return value;
  if (name === 'set') return reduce(call('toset', converted(call('list', inner), value)));
  if (name === 'list' && value.kind === 'tuple')
    return { kind: 'tuple', items: value.items.map(asElement(inner, value.items)) };
  if (name === 'map' && value.kind === 'object')
    return mapFields(value.fields, asElement(inner, [...value.fields.values()]));
  if (name === 'object' && value.kind === 'object' && inner.kind === 'object')
    return toObject(inner.fields, value.fields);
  if (isPlain(type)) return value;
  if (name === 'map' && value.kind === 'keyed') return { ...value, at: (key) => converted(inner, value.at(key)) };
  return converted(type, value);
}

/** An argument as its provider gets it. */
export function asStored(field: Field | undefined, value: Term): Term {
  const kind = field && !field.isBlock ? field.type.kind : '';
  if (kind === 'set') return call('toset', value);
  return PRIMITIVES.has(kind) ? converted(constant(kind), value) : value;
}

/** Whether the term is a set already, so that `toset` does nothing. */
export function isSet(term: Term): boolean {
  return (term.kind === 'call' && term.name === 'toset') || declaredTypeOf(term) === 'set';
}
