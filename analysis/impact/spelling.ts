// A name as a text that is equal for two expressions only if their values are, also where the source lacks the values.
import {
  stepKey,
  textOf,
  type Attribute,
  type Block,
  type Declaration,
  type Expression,
  type NameReference,
  type Step,
} from '../../parser/index.js';
import { repetitionArgument, splitReference } from '../editing/index.js';
import { isNull, stringOf, truthOf, type Value } from '../evaluate/index.js';
import {
  addressOf,
  calledModule,
  repetitionsOf,
  valueIn,
  type Instance,
  type ModuleInstance,
  type Run,
} from '../predict/index.js';

/** The members that are still to be taken. Undefined stands for a splat, or a key that cannot be told. */
type Keys = readonly (string | undefined)[];

interface Walk {
  readonly run: Run;
  stepsLeft: number;
}

const MOST_STEPS = 200;

/** Functions that give their first argument, where that has a value. */
const PASSES_FIRST = /^(try|coalesce|one|tostring)$/;

/** No name that a cloud takes has these brackets. */
const symbol = (name: string, keys: Keys): string | undefined =>
  keys.includes(undefined) ? undefined : `⟦${[name, ...keys].join('.')}⟧`;

/** The argument that a path of nested blocks leads to, and the keys that go on into its value. */
export function argumentAtPath(block: Block, [name, ...rest]: Keys): { attribute: Attribute; keys: Keys } | undefined {
  const attribute = block.attributes.get(name ?? '');
  if (attribute) return { attribute, keys: rest };
  const inner = block.blocks.find(({ type }) => type === name);
  return inner && argumentAtPath(inner, rest[0] === '0' ? rest.slice(1) : rest);
}

const placeIn = (module: ModuleInstance, declaration: Declaration): Instance => ({
  declaration,
  module,
  key: undefined,
  isSample: false,
  surelyExists: true,
  names: undefined,
});

function keyOf(place: Instance, step: Step): string | undefined {
  return step.kind === 'index' ? stringOf(valueIn(place, step.key)) : stepKey(step)?.toString();
}

function ofDefinition(walk: Walk, place: Instance, keys: Keys): string | undefined {
  const { declaration, module } = place;
  if (declaration.value) return ofExpression(walk, place, declaration.value.value, keys);
  const given = module.call?.declaration.block.attributes.get(declaration.name);
  if (module.call && given) return ofExpression(walk, module.call, given.value, keys);
  return symbol(addressOf(place), keys);
}

function ofObject(walk: Walk, instance: Instance, keys: Keys): string | undefined {
  const { kind, name, block } = instance.declaration;
  if (kind === 'module') {
    const scope = instance.module.scope.children.get(name);
    const output = scope?.module?.declarations.get(`output.${keys[0] ?? ''}`);
    if (scope && output)
      return ofDefinition(walk, placeIn(calledModule(walk.run, instance, scope), output), keys.slice(1));
    return symbol(addressOf(instance), keys);
  }
  const written = argumentAtPath(block, keys);
  if (!written || isNull(valueIn(instance, written.attribute.value))) return symbol(addressOf(instance), keys);
  return ofExpression(walk, instance, written.attribute.value, written.keys);
}

function ofInstances(walk: Walk, module: ModuleInstance, declaration: Declaration, keys: Keys): string | undefined {
  const all = repetitionsOf(walk.run, { scope: module.scope, declaration }).flatMap(({ instances }) => instances);
  const instances = all.filter((each) => each.module === module);
  const isRepeated = !!repetitionArgument(declaration.block);
  const key = isRepeated ? keys[0] : undefined;
  const [only, another] = instances.filter((each) => key === undefined || String(each.key ?? key) === key);
  return only && !another ? ofObject(walk, only, keys.slice(Number(isRepeated))) : undefined;
}

function ofReference(walk: Walk, place: Instance, reference: NameReference, later: Keys): string | undefined {
  const { address, rest } = splitReference(reference);
  const keys = [...rest.map((step) => keyOf(place, step)), ...later];
  const declaration = place.module.scope.module?.declarations.get(address);
  if (declaration?.kind === 'local' || declaration?.kind === 'variable')
    return ofDefinition(walk, placeIn(place.module, declaration), keys);
  if (declaration) return ofInstances(walk, place.module, declaration, keys);
  if (reference.root === 'terraform') return symbol(address, keys);
  const collection = address === 'each.value' && repetitionArgument(place.declaration.block);
  if (collection && place.key !== undefined)
    return ofExpression(walk, place, collection.value, [`${place.key}`, ...keys]);
  return symbol(`${addressOf(place)} ${address}`, keys);
}

function ofParts(walk: Walk, place: Instance, parts: readonly Expression[], separator: string): string | undefined {
  const spelt = parts.map((part) => ofExpression(walk, place, part, []));
  return spelt.includes(undefined) ? undefined : spelt.join(separator);
}

/** Undefined where the expression cannot be taken apart. */
function ofSyntax(walk: Walk, place: Instance, expression: Expression, keys: Keys): string | undefined {
  const follow = (inner: Expression | undefined, rest = keys): string | undefined =>
    inner && ofExpression(walk, place, inner, rest);
  switch (expression.kind) {
    case 'reference':
      return ofReference(walk, place, expression, keys);
    case 'parentheses':
      return follow(expression.inner);
    case 'template':
      return keys.length ? undefined : ofParts(walk, place, expression.parts, '');
    case 'object':
      return follow(expression.items.find(({ key }) => textOf(key) === keys[0])?.value, keys.slice(1));
    case 'conditional': {
      const holds = truthOf(valueIn(place, expression.condition));
      return holds === undefined ? undefined : follow(holds ? expression.whenTrue : expression.whenFalse);
    }
    case 'call': {
      if (PASSES_FIRST.test(expression.name)) return follow(expression.args[0]);
      const args = ofParts(walk, place, expression.args, '⟧⟦');
      return args && symbol(`${expression.name}(${args})`, keys);
    }
    default:
      return undefined;
  }
}

function ofExpression(walk: Walk, place: Instance, expression: Expression, keys: Keys): string | undefined {
  if (--walk.stepsLeft < 0) return undefined;
  const value = memberAt(valueIn(place, expression), keys);
  if (value?.kind === 'constant') return stringOf(value);
  // One expression in one instance has one value, whatever that is.
  return ofSyntax(walk, place, expression, keys) ?? symbol(`${addressOf(place)} at ${expression.start}`, keys);
}

export function memberAt(value: Value | undefined, [key, ...rest]: Keys): Value | undefined {
  if (key === undefined) return rest.length ? undefined : value;
  return value?.kind === 'mapping' ? memberAt(value.fields.get(key), rest) : undefined;
}

/** Undefined for null. */
export function spellingOf(run: Run, instance: Instance, expression: Expression): string | undefined {
  return ofExpression({ run, stepsLeft: MOST_STEPS }, instance, expression, []);
}

/** The spelling of what a reference to this attribute gives. */
export function spellingAt(run: Run, instance: Instance, path: readonly string[]): string | undefined {
  return ofObject({ run, stepsLeft: MOST_STEPS }, instance, path);
}
