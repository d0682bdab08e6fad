// What a variable's type does to the value that its call gives it.
import { spanOf, type Declaration, type Declared, type Expression, type Module } from '../../../parser/index.js';
import {
  isNullLiteral,
  shapeOfArgument,
  sourceText,
  variableOf,
  type Shape,
  type ShapePlace,
} from '../../editing/index.js';
import { isNull, NULL, readType, type Type, type Value } from '../../evaluate/index.js';
import type { Run } from '../../predict/index.js';

/** From the least to the most. `form` only makes a list of a tuple, or a map of an object. */
const CONVERSIONS = ['none', 'form', 'unknown', 'other'] as const;

export type Conversion = (typeof CONVERSIONS)[number];

const greatest = (all: readonly Conversion[]): Conversion =>
  CONVERSIONS.findLast((each) => all.includes(each)) ?? 'none';

const SOME_DEFAULT: Value = { kind: 'constant', value: true };

function membersOf(shape: Shape, into: 'list' | 'set' | 'map'): readonly Shape[] | undefined {
  if (into === 'list' && shape.kind === 'tuple') return shape.items;
  if (into === 'map' && shape.kind === 'object') return [...shape.fields.values()].map((field) => field());
  const isOpen = (into === 'list' && shape.kind === 'sequence') || (into === 'map' && shape.kind === 'keyed');
  return isOpen ? [shape.element] : undefined;
}

/** Only the form of the whole is followed. */
function conversionOfPart(type: Type, shape: Shape): Conversion {
  const conversion = conversionTo(type, shape);
  return conversion === 'form' ? 'unknown' : conversion;
}

function conversionTo(type: Type, shape: Shape): Conversion {
  if (type.kind === 'dynamic') return 'none';
  if (shape.kind === 'dynamic') return 'unknown';
  if ('element' in type) {
    if (shape.kind === type.kind) return conversionOfPart(type.element, shape.element);
    const members = membersOf(shape, type.kind);
    if (!members) return 'other';
    if (type.element.kind === 'dynamic') return 'unknown';
    return greatest(['form', ...members.map((member) => conversionOfPart(type.element, member))]);
  }
  if (type.kind === 'tuple') {
    if (shape.kind !== 'tuple' || shape.items.length !== type.elements.length) return 'other';
    return greatest(type.elements.map((element, i) => conversionOfPart(element, shape.items[i] ?? shape)));
  }
  if (type.kind !== 'object') return type.kind === shape.kind ? 'none' : 'other';
  if (shape.kind !== 'object' || shape.fields.size !== type.fields.size) return 'other';
  return greatest(
    [...type.fields].map(([name, field]) => {
      const given = shape.fields.get(name)?.();
      if (!given) return 'other';
      return field.fallback && !isNull(field.fallback) ? 'unknown' : conversionOfPart(field.type, given);
    }),
  );
}

/** Without white space. Empty where there is none. */
export function typeCode({ configuration }: Run, { block }: Declaration): string {
  const type = block.attributes.get('type');
  return type ? sourceText(configuration.files, spanOf(type.file, type.value)).replace(/\s+/g, '') : '';
}

/** For the variables of called modules. */
export function createConverter(run: Run): (variable: Declared) => Conversion {
  const known: ShapePlace['known'] = new Map();
  return ({ scope, declaration }) => {
    const { name, block } = declaration;
    const [outer, call] = [scope.caller?.scope, scope.caller?.call.block];
    const passed = call?.attributes.get(name);
    const given = passed ?? block.attributes.get('default');
    if (!outer?.module || !call || !given || isNullLiteral(given.value)) return 'none';
    const handedOn = passed && wholeVariable(outer.module, passed.value);
    if (handedOn && typeCode(run, handedOn) === typeCode(run, declaration)) return 'none';
    const place = { schemas: run.given.runtime.schemas, scope: outer, known, depth: 0 };
    const type = readType(block.attributes.get('type')?.value, (code) => (isNullLiteral(code) ? NULL : SOME_DEFAULT));
    return type.kind === 'dynamic' ? 'none' : conversionTo(type, shapeOfArgument(place, outer, call, given));
  };
}

function wholeVariable(module: Module, value: Expression): Declaration | undefined {
  return value.kind === 'reference' && value.steps.length === 1 ? variableOf(module, value) : undefined;
}
