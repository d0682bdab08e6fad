import type { Type } from '../../evaluate/index.js';
import type { Field, FieldType } from '../../knowledge/index.js';
import { keyText } from '../source-text.js';

/**
 * `untold`: no schema or source says. `echoed`: a copy of a sensitive value, which Terraform does not mark. `maybe`: made
 * from something sensitive, in a way that may or may not keep the mark.
 */
export type Sensitivity = 'no' | 'untold' | 'echoed' | 'maybe' | 'yes';

/**
 * A value's type, with the parts that are sensitive. A `sequence` is a tuple of any length, and `keyed` an object with
 * any keys: what `count`, `for_each` and `for` give. Fields are worked out when they are read.
 */
export type Shape = { readonly sensitive: Sensitivity } & (
  | { readonly kind: 'string' | 'number' | 'bool' | 'dynamic' }
  | { readonly kind: 'list' | 'set' | 'map' | 'sequence' | 'keyed'; readonly element: Shape }
  | { readonly kind: 'tuple'; readonly items: readonly Shape[] }
  /** `mayGrow` where a provider's or a module's release decides the fields. */
  | { readonly kind: 'object'; readonly fields: ReadonlyMap<string, () => Shape>; readonly mayGrow?: boolean }
);

export const ANY: Shape = { kind: 'dynamic', sensitive: 'no' };
export const UNTOLD: Shape = { kind: 'dynamic', sensitive: 'untold' };

/** A bigger object is a whole resource, whose attributes differ from one release of its provider to the next. */
const MOST_FIELDS = 24;

export function gravest(all: readonly Sensitivity[]): Sensitivity {
  return (['yes', 'maybe', 'echoed', 'untold'] as const).find((each) => all.includes(each)) ?? 'no';
}

/** Of a value that has such a part, or is one of several of which one is such. */
export const partly = (sensitivity: Sensitivity): Sensitivity => (sensitivity === 'yes' ? 'maybe' : sensitivity);

export const isMarked = ({ sensitive }: Shape): boolean => sensitive === 'yes' || sensitive === 'maybe';

export const marked = (shape: Shape, ...more: readonly Sensitivity[]): Shape => ({
  ...shape,
  sensitive: gravest([shape.sensitive, ...more]),
});

export function partsOf(shape: Shape): readonly Shape[] {
  if (shape.kind === 'object') return [...shape.fields.values()].map((field) => field());
  if (shape.kind === 'tuple') return shape.items;
  return 'element' in shape ? [shape.element] : [];
}

/** Of the value or any part of it. */
export const sensitivityIn = (shape: Shape): Sensitivity =>
  gravest([shape.sensitive, ...partsOf(shape).map(sensitivityIn)]);

export function unmarked(shape: Shape): Shape {
  const sensitive = 'no';
  if (shape.kind === 'tuple') return { ...shape, sensitive, items: shape.items.map(unmarked) };
  if ('element' in shape) return { ...shape, sensitive, element: unmarked(shape.element) };
  if (shape.kind !== 'object') return { ...shape, sensitive };
  const fields = [...shape.fields].map(([name, field]) => [name, () => unmarked(field())] as const);
  return { ...shape, sensitive, fields: new Map(fields) };
}

/** What is known of a value that is one of these. */
export function oneOf(shapes: readonly Shape[]): Shape {
  const [first = ANY] = shapes;
  const isAlike = shapes.every((shape) => shape.kind === first.kind && typeText(shape) === typeText(first));
  const sensitivities = shapes.map(sensitivityIn);
  const sensitive = sensitivities.every((each) => each === sensitivities[0])
    ? gravest(sensitivities)
    : partly(gravest(sensitivities));
  if (!isAlike) return { ...ANY, sensitive };
  return shapes.length === 1 ? first : marked(unmarked(first), sensitive);
}

/** The member with this key, or with any key. */
export function memberOf(shape: Shape, key?: string | number): Shape {
  if ('element' in shape) return marked(shape.element, shape.sensitive);
  const named = shape.kind === 'object' ? shape.fields.get(String(key))?.() : undefined;
  const item = shape.kind === 'tuple' && key !== undefined ? shape.items[Number(key)] : undefined;
  return marked(named ?? item ?? (key === undefined ? oneOf(partsOf(shape)) : ANY), shape.sensitive);
}

export function shapeOfField({ type, sensitive }: Pick<Field, 'type' | 'sensitive'>): Shape {
  return marked(shapeOfFieldType(type), sensitive ? 'yes' : 'no');
}

function shapeOfFieldType(type: FieldType): Shape {
  if ('element' in type) return { kind: type.kind, element: shapeOfFieldType(type.element), sensitive: 'no' };
  if (type.kind !== 'object') return { kind: type.kind, sensitive: 'no' };
  const fields = [...type.fields].map(([name, field]) => [name, () => shapeOfField(field)] as const);
  return { kind: 'object', fields: new Map(fields), sensitive: 'no', mayGrow: true };
}

/** A variable of this type that is given such a value. */
export function shapeOfType(type: Type, given: Shape): Shape {
  const { sensitive } = given;
  if (type.kind === 'dynamic') return given;
  if ('element' in type) {
    const element = type.element.kind === 'dynamic' ? { ...ANY, sensitive: sensitivityIn(given) } : memberOf(given);
    return { kind: type.kind, element: shapeOfType(type.element, element), sensitive };
  }
  if (type.kind === 'tuple')
    return { kind: 'tuple', items: type.elements.map((item, i) => shapeOfType(item, memberOf(given, i))), sensitive };
  if (type.kind !== 'object') return { kind: type.kind, sensitive };
  const fields = [...type.fields].map(
    ([name, field]) => [name, () => shapeOfType(field.type, memberOf(given, name))] as const,
  );
  return { kind: 'object', fields: new Map(fields), sensitive };
}

/** The type constraint of a variable that takes such a value as JSON. */
export function typeText(shape: Shape): string {
  if ('element' in shape) {
    const element = typeText(shape.element);
    const kind = shape.kind === 'sequence' ? 'list' : shape.kind === 'keyed' ? 'map' : shape.kind;
    // A collection would convert members of different types to one.
    return kind !== shape.kind && !isTyped(shape.element) ? 'any' : `${kind}(${element})`;
  }
  if (shape.kind === 'tuple') return `tuple([${shape.items.map(typeText).join(', ')}])`;
  if (shape.kind !== 'object') return shape.kind === 'dynamic' ? 'any' : shape.kind;
  if (!isSpelledOut(shape.fields)) return 'any';
  const fields = [...shape.fields].map(([name, field]) => `${name} = ${typeText(field())}`);
  return fields.length > 3
    ? `object({\n${fields.join('\n')}\n})`
    : `object({${fields.length ? ` ${fields.join(', ')} ` : ''}})`;
}

const isSpelledOut = (fields: ReadonlyMap<string, unknown>): boolean =>
  fields.size <= MOST_FIELDS && [...fields.keys()].every((name) => keyText(name) === name);

/** Whether its type has no `any` in it. */
export function isTyped(shape: Shape): boolean {
  if (shape.kind === 'dynamic' || (shape.kind === 'object' && !isSpelledOut(shape.fields))) return false;
  return partsOf(shape).every(isTyped);
}

interface Restoring {
  /** Whether a list must be a tuple again, and a map an object. */
  readonly forms: boolean;
  readonly marks: boolean;
}

function restoredPart(code: string, shape: Shape, wanted: Restoring, depth: number): string {
  if (wanted.marks && isMarked(shape))
    return `sensitive(${restoredPart(code, shape, { ...wanted, marks: false }, depth)})`;
  const inner = (part: string, of: Shape): string => restoredPart(part, of, wanted, depth + 1);
  if (shape.kind === 'tuple') {
    const items = shape.items.map((item, i) => inner(`${code}[${i}]`, item));
    return items.every((item, i) => item === `${code}[${i}]`) ? code : `[${items.join(', ')}]`;
  }
  if (shape.kind === 'object') {
    const changed = [...shape.fields].flatMap(([name, field]) => {
      const part = keyText(name) === name ? `${code}.${name}` : `${code}[${keyText(name)}]`;
      const again = inner(part, field());
      return again === part ? [] : `${keyText(name)} = ${again}`;
    });
    const object = `{ ${changed.join(', ')} }`;
    if (!changed.length) return code;
    return changed.length === shape.fields.size ? object : `merge(${code}, ${object})`;
  }
  if (!('element' in shape)) return code;
  const [key, item] = depth ? [`key${depth}`, `item${depth}`] : ['key', 'item'];
  const element = inner(item, shape.element);
  const isConverted = (shape.kind === 'sequence' || shape.kind === 'keyed') && isTyped(shape);
  if (element === item && !(wanted.forms && isConverted)) return code;
  const isKeyed = shape.kind === 'map' || shape.kind === 'keyed';
  const loop = isKeyed
    ? `{ for ${key}, ${item} in ${code} : ${key} => ${element} }`
    : `[for ${item} in ${code} : ${element}]`;
  return shape.kind === 'sequence' || shape.kind === 'keyed' ? loop : `to${shape.kind}(${loop})`;
}

/**
 * Code that reads a variable as the value that it stands for. A variable is sensitive as a whole or not at all, and has
 * a list where the value had a tuple. Terraform plans an update for either difference.
 */
export function restored(variable: string, shape: Shape, wanted: Restoring): string {
  const marks = wanted.marks && !isMarked(shape) && sensitivityIn(shape) !== 'no';
  return restoredPart(marks ? `nonsensitive(${variable})` : variable, shape, { ...wanted, marks }, 0);
}
