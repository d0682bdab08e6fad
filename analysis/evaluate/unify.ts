import { anyOf, loosened } from './collections.js';
import { compareText, fieldsOf, itemsOf, list, mapFields, mapping, sampled, sortedFields } from './containers.js';
import { derivedFrom, passedOn } from './doubts.js';
import { stringOf } from './plain.js';
import { isPrimitive, STRING, typed } from './typing.js';
import { constant, isDoubt, isNull, isSpelledOut, OPAQUE, type List, type Mapping, type Value } from './value.js';

const holds = (value: Value, type: 'string' | 'number' | 'boolean'): boolean =>
  value.kind === 'constant' && typeof value.value === type;

export function asString(value: Value): Value {
  if (value.kind === 'unknown') return isPrimitive(value.type) ? typed(value, STRING) : value;
  if (!holds(value, 'number') && !holds(value, 'boolean')) return value;
  const text = stringOf(value);
  return text === undefined ? OPAQUE : constant(text);
}

type Conversion = (value: Value) => Value;

/** Members at the same place must agree where all have the same shape, and all members where they have not. */
function conversionsByKey<K>(shapes: readonly ReadonlyMap<K, Value>[]): ((key: K) => Conversion) | undefined {
  const keys = [...(shapes[0]?.keys() ?? [])];
  if (!shapes.every((shape) => shape.size === keys.length && keys.every((key) => shape.has(key)))) {
    const common = conversionFor(shapes.flatMap((shape) => [...shape.values()]));
    return common && (() => common);
  }
  const byKey = new Map(keys.map((key) => [key, conversionFor(shapes.flatMap((shape) => shape.get(key) ?? []))]));
  return [...byKey.values()].includes(undefined) ? undefined : (key) => byKey.get(key) ?? loosened;
}

function conversionOfLists(lists: readonly List[]): Conversion | undefined {
  const at = conversionsByKey(lists.map(({ items }) => new Map(items.entries())));
  const convert = (value: List): Value => {
    const items = itemsOf(value).map((item, i) => at?.(i)(item) ?? item);
    return list(items, value.form === 'tuple' ? 'sequence' : value.form);
  };
  return at && ((value) => (value.kind === 'list' ? convert(value) : value));
}

function conversionOfMappings(mappings: readonly Mapping[]): Conversion | undefined {
  if (mappings.some(({ rest }) => rest)) return loosened;
  const at = conversionsByKey(mappings.map(({ fields }) => fields));
  const convert = (value: Mapping): Value => {
    const fields = mapFields(fieldsOf(value), (field, name) => at?.(name)(field) ?? field);
    return mapping(fields, value.form === 'map' ? 'map' : undefined);
  };
  return at && ((value) => (value.kind === 'mapping' ? convert(value) : value));
}

/** Undefined when no type fits them all. */
function conversionFor(values: readonly Value[]): Conversion | undefined {
  const lists = values.filter((value) => value.kind === 'list');
  const mappings = values.filter((value) => value.kind === 'mapping');
  const primitives = values.filter((value) => value.kind === 'constant' && !isNull(value));
  if ([lists, mappings, primitives].filter(({ length }) => length).length > 1) return undefined;
  if (lists.length) return conversionOfLists(lists);
  if (mappings.length) return conversionOfMappings(mappings);
  if (primitives.some((value) => holds(value, 'string'))) return asString;
  const isMixed = primitives.some((each) => holds(each, 'number')) && primitives.some((each) => holds(each, 'boolean'));
  return isMixed && values.every(isSpelledOut) ? undefined : loosened;
}

/** The values converted to one type, as the members of a list, set or map are. Undefined when there is none. */
export function unify(values: readonly Value[]): readonly Value[] | undefined {
  if (values.length < 2) return values;
  const convert = conversionFor(values);
  return convert && values.map(convert);
}

/** Equal for equal values that are spelled out, and in the order that a set of collections has. */
export function fingerprint(value: Value): string {
  if (value.kind === 'list') return `<${value.items.map((item) => `${fingerprint(item)};`).join('')}>`;
  if (value.kind === 'mapping') {
    const fields = sortedFields(value).map(([name, field]) => `${JSON.stringify(name)}:${fingerprint(field)};`);
    return `<${fields.join('')}>`;
  }
  return value.kind !== 'constant' || value.value === null ? '~' : JSON.stringify(value.value);
}

function compareMembers([first, a]: readonly [string, Value], [second, b]: readonly [string, Value]): number {
  if (a.kind !== 'constant' || b.kind !== 'constant') return compareText(first, second);
  if (a.value === null || b.value === null) return Number(a.value === null) - Number(b.value === null);
  return typeof a.value === 'string' ? compareText(a.value, String(b.value)) : Number(a.value) - Number(b.value);
}

export function toSet(value: Value): Value {
  if (value.kind === 'sampled') return value.doubt ? derivedFrom([value]) : value;
  if (value.kind !== 'list') return isDoubt(value) && value.hint === 'shape' ? passedOn(value) : value;
  const items = itemsOf(value);
  if (value.doubt || items.length < 2) return list(items, 'set');
  if (value.hidden) return sampled(anyOf(items), true, value.hidden);
  const distinct = new Map(items.map((item) => [fingerprint(item), item]));
  const sorted = [...distinct].sort(compareMembers).map(([, item]) => item);
  return list(sorted, 'set');
}
