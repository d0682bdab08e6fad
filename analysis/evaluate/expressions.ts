import type { Attribute, Expression, NameReference, Step } from '../../parser/index.js';
import { TOO_LARGE, withinBudget } from './budget.js';
import { evaluateCall } from './calls.js';
import { objectOf } from './collections.js';
import { evaluateConditional } from './conditionals.js';
import { list } from './containers.js';
import type { Environment, Meter } from './environment.js';
import { isWorthKeeping, keptOnce } from './invariants.js';
import { evaluateFor } from './iteration.js';
import { applyBinaryWithinBudget, applyUnary } from './operators.js';
import { asSensitive, isSensitive } from './sensitivity.js';
import { followSteps } from './steps.js';
import { concatenate } from './templates.js';
import { constant, type Value } from './value.js';

/** What the call stack of a browser's worker holds with room to spare. */
const DEEPEST = 480;
/** Resolving one takes more of the stack than other expressions do. */
const DEPTH_OF_REFERENCE = 3;
/** This much text costs as much as one expression. */
const CHARACTERS_PER_UNIT = 256;

export function evaluateAttribute({ file, value }: Attribute, { surroundings, names, repeats }: Environment): Value {
  return evaluate(value, { surroundings, file, names, repeats });
}

export function evaluate(expression: Expression, environment: Environment): Value {
  const { meter } = environment.surroundings;
  meter.fuel--;
  if (expression.kind === 'literal') return constant(expression.value);
  if (meter.fuel < 0 || meter.depth > DEEPEST) return TOO_LARGE;
  const hasEarlierPart = hasSensitivePart(meter);
  const value = isWorthKeeping(expression, environment)
    ? keptOnce(expression, environment, evaluateMarking)
    : evaluateMarking(expression, environment);
  meter.hasSensitivePart = hasEarlierPart || hasSensitivePart(meter);
  if (value.kind === 'constant' && typeof value.value === 'string')
    meter.fuel -= Math.floor(value.value.length / CHARACTERS_PER_UNIT);
  return value;
}

export function applySteps(source: Value, steps: readonly Step[], environment: Environment): Value {
  return followSteps(evaluate, source, steps, environment);
}

function evaluateReference(reference: NameReference, environment: Environment): Value {
  for (let bound = environment.names; bound; bound = bound.outer) {
    if (bound.name === reference.root) return applySteps(bound.value, reference.steps, environment);
  }
  return environment.surroundings.resolve(reference, environment);
}

type Compound = Exclude<Expression, { kind: 'literal' }>;

/** Whatever an expression does with a sensitive part, its result is sensitive. The meter then says whether it was. */
function evaluateMarking(expression: Compound, environment: Environment): Value {
  const { meter } = environment.surroundings;
  meter.hasSensitivePart = false;
  const depth = expression.kind === 'reference' ? DEPTH_OF_REFERENCE : 1;
  meter.depth += depth;
  const value =
    expression.kind === 'reference'
      ? evaluateReference(expression, environment)
      : evaluateCompound(expression, environment);
  meter.depth -= depth;
  // What a reference happens to be the first to work out is no part of it. Its value has its own mark.
  const isMarked = expression.kind === 'reference' ? isSensitive(value) : hasSensitivePart(meter) || isSensitive(value);
  meter.hasSensitivePart = isMarked;
  return isMarked ? asSensitive(value) : value;
}

const hasSensitivePart = (meter: Meter): boolean => meter.hasSensitivePart === true;

function evaluateCompound(expression: Exclude<Compound, NameReference>, environment: Environment): Value {
  const { meter } = environment.surroundings;
  const inner = (part: Expression): Value => evaluate(part, environment);
  switch (expression.kind) {
    case 'access':
      return applySteps(inner(expression.source), expression.steps, environment);
    case 'template': {
      const parts = expression.parts.map(inner);
      return parts.length === 1 && parts[0] ? parts[0] : withinBudget(meter, parts, () => concatenate(parts));
    }
    case 'call':
      return evaluateCall(evaluate, expression, environment);
    case 'tuple':
      return list(expression.items.map(inner), 'tuple');
    case 'object':
      return objectOf(expression.items.map(({ key, value }) => [inner(key), inner(value)]));
    case 'for':
      return evaluateFor(evaluate, expression, environment);
    case 'conditional':
      return evaluateConditional(evaluate, expression, environment);
    case 'operation':
      return expression.rest.reduce(
        (left, { operator, operand }) => applyBinaryWithinBudget(meter, operator, left, inner(operand)),
        inner(expression.first),
      );
    case 'unary':
      return applyUnary(expression.operator, inner(expression.operand));
    case 'parentheses':
      return inner(expression.inner);
  }
}
