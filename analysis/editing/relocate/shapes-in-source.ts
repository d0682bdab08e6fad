import {
  childrenOf,
  remembered,
  stepKey,
  textOf,
  type Attribute,
  type Block,
  type Declaration,
  type Expression,
  type For,
  type NameReference,
  type Scope,
  type Step,
} from '../../../parser/index.js';
import { NULL, readType } from '../../evaluate/index.js';
import { echoedArgument, schemaOf, type Field, type Schemas } from '../../knowledge/index.js';
import { attributesIn, hasFlag, isNullLiteral, repetitionArgument, splitReference } from '../syntax.js';
import { shapeOfCall } from './function-shapes.js';
import {
  ANY,
  gravest,
  marked,
  memberOf,
  oneOf,
  partly,
  sensitivityIn,
  shapeOfField,
  shapeOfType,
  unmarked,
  UNTOLD,
  type Shape,
} from './shape.js';

/** Where an expression stands. */
export interface Place {
  readonly schemas: Schemas;
  readonly scope: Scope;
  /** The block whose `each` it sees. */
  readonly block?: Block;
  readonly loopVariables?: ReadonlyMap<string, Shape>;
  /** Settled shapes, by the scope and the argument. */
  readonly known: Map<Scope, Map<Attribute, Shape>>;
  /** How many references have been followed to get here. */
  readonly depth: number;
}

const DEEPEST = 40;
const STRING: Shape = { kind: 'string', sensitive: 'no' };
const NUMBER: Shape = { kind: 'number', sensitive: 'no' };

export function shapeOfArgument(
  { schemas, known, depth }: Place,
  scope: Scope,
  block: Block,
  argument: Attribute | undefined,
): Shape {
  if (!argument) return ANY;
  const inScope = remembered(known, scope, () => new Map<Attribute, Shape>());
  const settled = inScope.get(argument);
  if (settled) return settled;
  if (depth > DEEPEST) return UNTOLD;
  // What a loop of references finds.
  inScope.set(argument, UNTOLD);
  const shape = shapeOf({ schemas, known, scope, block, depth: depth + 1 }, argument.value);
  inScope.set(argument, shape);
  return shape;
}

/** An attribute is as sensitive as the schema says, and as what it was given. */
function shapeOfAttribute(place: Place, { type, block }: Declaration, name: string, field: Field): Shape {
  const given = (argument: Attribute | undefined): Shape => shapeOfArgument(place, place.scope, block, argument);
  const echoed = echoedArgument(type, name);
  if (echoed) {
    const original = given(block.attributes.get(echoed));
    return marked(unmarked(original), ['no', 'untold'].includes(sensitivityIn(original)) ? 'no' : 'echoed');
  }
  const argument = given(block.attributes.get(name));
  const own = shapeOfField(field);
  if (own.kind === 'dynamic') return marked(argument, own.sensitive);
  const nested = block.blocks.filter((inner) => inner.type === name || inner.labels[0] === name).flatMap(attributesIn);
  const inParts = gravest([argument, ...nested.map(given)].map(sensitivityIn));
  return marked(own, argument.sensitive, partly(inParts));
}

function shapeOfInstance(place: Place, declaration: Declaration): Shape {
  const { schemas, scope } = place;
  const fields = new Map<string, () => Shape>();
  if (declaration.kind === 'module') {
    const child = scope.children.get(declaration.name);
    if (!child?.module) return UNTOLD;
    for (const { kind, name, block, value } of child.module.declarations.values()) {
      const sensitive = hasFlag(block, 'sensitive') ? 'yes' : 'no';
      if (kind === 'output') fields.set(name, () => marked(shapeOfArgument(place, child, block, value), sensitive));
    }
  } else {
    const schema = schemaOf(schemas, { scope, declaration });
    if (!schema) return UNTOLD;
    for (const [name, field] of schema) fields.set(name, () => shapeOfAttribute(place, declaration, name, field));
  }
  return { kind: 'object', fields, sensitive: 'no', mayGrow: true };
}

function shapeOfVariable(place: Place, { name, block }: Declaration): Shape {
  const { scope } = place;
  const { caller } = scope;
  const passed = caller?.call.block.attributes.get(name);
  const given =
    caller && passed
      ? shapeOfArgument(place, caller.scope, caller.call.block, passed)
      : shapeOfArgument(place, scope, block, caller && block.attributes.get('default'));
  const type = readType(block.attributes.get('type')?.value, () => NULL);
  return marked(shapeOfType(type, given), hasFlag(block, 'sensitive') ? 'yes' : 'no');
}

export function shapeOfDeclaration(place: Place, declaration: Declaration): Shape {
  const { kind, block, value } = declaration;
  if (value) return shapeOfArgument(place, place.scope, block, value);
  if (kind === 'variable') return shapeOfVariable(place, declaration);
  const element = shapeOfInstance(place, declaration);
  const repetition = repetitionArgument(block)?.name;
  return repetition ? { kind: repetition === 'count' ? 'sequence' : 'keyed', element, sensitive: 'no' } : element;
}

export function shapeAfter(shape: Shape, [step, ...rest]: readonly Step[]): Shape {
  if (!step) return shape;
  if (step.kind !== 'splat') return shapeAfter(memberOf(shape, stepKey(step)), rest);
  const firstOuter = step.dotted ? rest.findIndex((later) => later.kind === 'index' && !later.dotted) : -1;
  const [inner, outer] = firstOuter < 0 ? [rest, []] : [rest.slice(0, firstOuter), rest.slice(firstOuter)];
  if (shape.kind === 'dynamic') return shape;
  const isList = shape.kind === 'list' || shape.kind === 'set';
  const isMany = isList || shape.kind === 'sequence' || shape.kind === 'tuple';
  const element = shapeAfter(isMany ? memberOf(shape) : shape, inner);
  return shapeAfter({ kind: isList ? 'list' : 'sequence', element, sensitive: shape.sensitive }, outer);
}

function shapeOfReference(place: Place, reference: NameReference): Shape {
  const { root, steps } = reference;
  const { scope, block, loopVariables } = place;
  const bound = loopVariables?.get(root);
  if (bound) return shapeAfter(bound, steps);
  if (root === 'count') return NUMBER;
  if (['path', 'terraform', 'tofu'].includes(root) || (root === 'each' && stepKey(steps[0]) === 'key')) return STRING;
  if (root === 'each' && block)
    return shapeAfter(memberOf(shapeOfArgument(place, scope, block, block.attributes.get('for_each'))), steps.slice(1));
  const { address, rest } = splitReference(reference);
  const declaration = scope.module?.declarations.get(address);
  // Any other name is a dynamic block's iterator, whose collection is an argument of that block too.
  return declaration ? shapeAfter(shapeOfDeclaration(place, declaration), rest) : ANY;
}

function shapeOfLoop(place: Place, { shape, keyName, valueName, collection, value }: For): Shape {
  const source = shapeOf(place, collection);
  const loopVariables = new Map(place.loopVariables).set(valueName, memberOf({ ...source, sensitive: 'no' }));
  const isKeyed = source.kind === 'map' || source.kind === 'keyed' || source.kind === 'object';
  if (keyName) loopVariables.set(keyName, isKeyed ? STRING : ANY);
  const element = shapeOf({ ...place, loopVariables }, value);
  const { sensitive } = source;
  if (shape === 'text') return marked(STRING, sensitive, sensitivityIn(element));
  if (shape === 'grouped') return { kind: 'keyed', element: { kind: 'sequence', element, sensitive: 'no' }, sensitive };
  return { kind: shape === 'tuple' ? 'sequence' : 'keyed', element, sensitive };
}

export function shapeOf(place: Place, expression: Expression): Shape {
  const of = (inner: Expression): Shape => shapeOf(place, inner);
  const fromParts = (kind: 'string' | 'number' | 'bool' | 'dynamic'): Shape => ({
    kind,
    sensitive: gravest(childrenOf(expression).map(of).map(sensitivityIn)),
  });
  switch (expression.kind) {
    case 'literal': {
      const kind = typeof expression.value;
      return kind === 'string' ? STRING : kind === 'number' ? NUMBER : kind === 'boolean' ? fromParts('bool') : ANY;
    }
    case 'template':
      return expression.parts.length === 1 && expression.parts[0] ? of(expression.parts[0]) : fromParts('string');
    case 'reference':
      return shapeOfReference(place, expression);
    case 'access':
      return shapeAfter(of(expression.source), expression.steps);
    case 'parentheses':
      return of(expression.inner);
    case 'unary':
      return fromParts(expression.operator === '!' ? 'bool' : 'number');
    case 'operation':
      return fromParts(/^[-+*/%]$/.test(expression.rest[0]?.operator ?? '') ? 'number' : 'bool');
    case 'conditional': {
      const results = [expression.whenTrue, expression.whenFalse].filter((each) => !isNullLiteral(each)).map(of);
      const result = oneOf(results);
      // Two tuples of different lengths give a list.
      const typed =
        result.kind === 'sequence' || result.kind === 'keyed' ? { ...ANY, sensitive: sensitivityIn(result) } : result;
      return marked(typed, of(expression.condition).sensitive, ...results.map(({ sensitive }) => sensitive));
    }
    case 'call':
      return shapeOfCall(expression.name, expression.args.filter((arg) => !isNullLiteral(arg)).map(of));
    case 'tuple':
      return { kind: 'tuple', items: expression.items.map(of), sensitive: 'no' };
    case 'object': {
      const fields = new Map<string, () => Shape>();
      for (const { key, value } of expression.items) {
        const [name, field] = [textOf(key), of(value)];
        if (name === undefined) return fromParts('dynamic');
        fields.set(name, () => field);
      }
      return { kind: 'object', fields, sensitive: 'no' };
    }
    case 'for':
      return shapeOfLoop(place, expression);
  }
}
