// The instance keys that a module's own text fixes, whatever its variables, files and lookups hold.
import {
  remembered,
  type Attribute,
  type Expression,
  type InstanceKey,
  type Module,
  type NameReference,
} from '../../parser/index.js';
import { localOf, unwrap } from '../editing/index.js';
import {
  applySteps,
  evaluate,
  membersOf,
  numberOf,
  OPAQUE,
  stringOf,
  type Environment,
  type FunctionRuntime,
  type Value,
} from '../evaluate/index.js';

const MOST_FIXED_KEYS = 50;
const FUEL = 50_000;
const DEEPEST = 200;
const DEEPEST_CHOICE = 8;

export type FixedKeys =
  | { readonly kind: 'listed'; readonly keys: readonly InstanceKey[] }
  | {
      readonly kind: 'choice';
      readonly file: string;
      readonly condition: Expression;
      readonly whenTrue: FixedKeys;
      readonly whenFalse: FixedKeys;
    };

/** Knows the module's local values and nothing else: no variable, no object and no file. */
function closedEnvironment(runtime: FunctionRuntime, module: Module): Environment {
  const values = new Map<Attribute, Value>();
  const meter = { fuel: FUEL, depth: 0 };
  const resolve = (reference: NameReference, at: Environment): Value => {
    const local = localOf(module, reference);
    if (!local || meter.depth > DEEPEST) return OPAQUE;
    const value = remembered(values, local, () => evaluate(local.value, environment));
    return applySteps(value, reference.steps.slice(1), at);
  };
  const dataFiles = { isOutside: (): boolean => false, text: (): undefined => undefined, find: (): string[] => [] };
  const environment: Environment = {
    surroundings: { meter, resolve, runtime: { ...runtime, dataFiles }, folder: '.' },
    file: '',
    names: undefined,
    repeats: 1,
  };
  return environment;
}

function keysOfValue(argument: string, value: Value): InstanceKey[] | undefined {
  if (argument === 'count') {
    const count = numberOf(value);
    return count === undefined || count > MOST_FIXED_KEYS ? undefined : Array.from({ length: count }, (_, i) => i);
  }
  const members = membersOf(value, MOST_FIXED_KEYS);
  if (members.kind !== 'listed') return undefined;
  const keys = members.entries.map(([key, item]) => stringOf(value.kind === 'list' ? item : key));
  return keys.every((key) => key !== undefined) ? [...new Set(keys)].sort() : undefined;
}

/** Undefined where the keys come from outside the module's text, other than by a choice between fixed sets. */
export function fixedKeys(runtime: FunctionRuntime, module: Module, repetition: Attribute): FixedKeys | undefined {
  const environment = closedEnvironment(runtime, module);
  const keysOf = (file: string, written: Expression, depth: number): FixedKeys | undefined => {
    const expression = unwrap(written);
    const keys = keysOfValue(repetition.name, evaluate(expression, environment));
    if (keys) return { kind: 'listed', keys };
    if (depth > DEEPEST_CHOICE) return undefined;
    if (expression.kind === 'conditional') {
      const whenTrue = keysOf(file, expression.whenTrue, depth + 1);
      const whenFalse = keysOf(file, expression.whenFalse, depth + 1);
      return whenTrue && whenFalse && { kind: 'choice', file, condition: expression.condition, whenTrue, whenFalse };
    }
    if (expression.kind === 'call' && /^to(set|map)$/.test(expression.name) && expression.args[0])
      return keysOf(file, expression.args[0], depth + 1);
    const isWhole = expression.kind === 'reference' && expression.steps.length === 1;
    const local = isWhole ? localOf(module, expression) : undefined;
    return local && keysOf(local.file, local.value, depth + 1);
  };
  return keysOf(repetition.file, repetition.value, 0);
}
