import type { Attribute, Conditional, Expression, ObjectLiteral, Step, Template } from '../../parser/index.js';
import { either, member } from './collections.js';
import { evaluateCall } from './functions.js';
import { evaluateFor, evaluateSplat } from './iteration.js';
import { applyBinary, applyUnary } from './operators.js';
import { evaluateReference } from './references.js';
import type { Environment } from './run.js';
import {
  constant,
  derivedFrom,
  doubtOf,
  failure,
  isDoubt,
  isNull,
  list,
  mapping,
  stringOf,
  truthOf,
  undecided,
  type Value,
} from './value.js';

const OUT_OF_FUEL = undecided('the configuration is too large to evaluate in full');

export function evaluateAttribute({ file, value }: Attribute, environment: Environment): Value {
  return evaluate(value, file === environment.file ? environment : { ...environment, file });
}

export function evaluate(expression: Expression, environment: Environment): Value {
  if (expression.kind === 'literal') return constant(expression.value);
  const { run } = environment;
  if (--run.fuel < 0) return OUT_OF_FUEL;
  run.memo.depth++;
  const value = evaluateCompound(expression, environment);
  run.memo.depth--;
  return value;
}

function evaluateCompound(expression: Exclude<Expression, { kind: 'literal' }>, environment: Environment): Value {
  switch (expression.kind) {
    case 'reference':
      return evaluateReference(expression, environment);
    case 'access':
      return applySteps(evaluate(expression.source, environment), expression.steps, environment);
    case 'template':
      return evaluateTemplate(expression, environment);
    case 'call':
      return evaluateCall(expression, environment);
    case 'tuple':
      return list(expression.items.map((item) => evaluate(item, environment)));
    case 'object':
      return evaluateObject(expression, environment);
    case 'for':
      return evaluateFor(expression, environment);
    case 'conditional':
      return evaluateConditional(expression, environment);
    case 'operation':
      return expression.rest.reduce(
        (left, { operator, operand }) => applyBinary(operator, left, evaluate(operand, environment)),
        evaluate(expression.first, environment),
      );
    case 'unary':
      return applyUnary(expression.operator, evaluate(expression.operand, environment));
    case 'parentheses':
      return evaluate(expression.inner, environment);
  }
}

export function applySteps(source: Value, steps: readonly Step[], environment: Environment): Value {
  let value = source;
  for (const [i, step] of steps.entries()) {
    if (step.kind === 'splat') return evaluateSplat(value, step.dotted, steps.slice(i + 1), environment);
    value = member(value, step.kind === 'attribute' ? constant(step.name) : evaluate(step.key, environment));
  }
  return value;
}

export function concatenate(parts: readonly Value[]): Value {
  if (parts.some(isNull)) return failure('a null value is put in a string');
  const texts = parts.map(stringOf);
  if (texts.every((text) => text !== undefined)) return constant(texts.join(''));
  // Terraform remembers how an unknown string starts.
  return derivedFrom(parts, texts[0] ? 'bounds' : undefined);
}

function evaluateTemplate({ parts }: Template, environment: Environment): Value {
  const values = parts.map((part) => evaluate(part, environment));
  return values.length === 1 && values[0] ? values[0] : concatenate(values);
}

/** An object from evaluated keys. One key that is not a constant hides the whole shape. */
export function objectOf(entries: readonly (readonly [key: Value, value: Value])[]): Value {
  const fields = new Map<string, Value>();
  for (const [key, value] of entries) {
    const name = stringOf(key);
    if (name === undefined)
      return derivedFrom(entries.flat(), entries.some(([other]) => other.kind === 'unknown') ? undefined : 'shape');
    fields.set(name, value);
  }
  return mapping(fields);
}

function evaluateObject({ items }: ObjectLiteral, environment: Environment): Value {
  return objectOf(items.map(({ key, value }) => [evaluate(key, environment), evaluate(value, environment)]));
}

function evaluateConditional({ condition, whenTrue, whenFalse }: Conditional, environment: Environment): Value {
  const test = evaluate(condition, environment);
  const truth = truthOf(test);
  if (truth !== undefined) return evaluate(truth ? whenTrue : whenFalse, environment);
  if (test.kind !== 'opaque' && !isDoubt(test)) return failure('a condition is not true or false');
  const [a, b] = [evaluate(whenTrue, environment), evaluate(whenFalse, environment)];
  const chosen = either(a, b);
  if (!isDoubt(test)) return chosen;
  if (test.fails) return test;
  // Terraform narrows an unknown number to its range, and so knows one that has a single possibility.
  if (
    chosen.kind === 'constant' &&
    a.kind === b.kind &&
    typeof chosen.value !== 'string' &&
    typeof chosen.value !== 'boolean'
  )
    return chosen;
  if (test.kind === 'unknown') return derivedFrom([test], 'size' in a && 'size' in b ? 'shape' : 'bounds');
  return doubtOf(chosen)?.kind === 'unknown'
    ? derivedFrom([chosen], 'shape')
    : test.kind === 'fresh'
      ? derivedFrom([test, chosen])
      : test;
}
