import { functionNameOf, visitExpressions, type Call, type Expression } from '../../parser/index.js';
import { evaluateCan, evaluateTry } from './attempts.js';
import { spend, TOO_LARGE } from './budget.js';
import { itemsOf } from './containers.js';
import { convertWithinBudget, readType } from './conversion.js';
import { derivedFrom, doubtOf, failure, qualified } from './doubts.js';
import type { Environment, Evaluate } from './environment.js';
import { fits } from './fitting.js';
import { applyFunction, takesValues } from './functions/index.js';
import { DYNAMIC, mayBeRefused, typed } from './typing.js';
import { constant, OPAQUE, type Value } from './value.js';

/** Our marks spread further than Terraform's, so only the expression itself can show one of those. */
function testSensitive(evaluate: Evaluate, [argument]: readonly Expression[], environment: Environment): Value {
  if (!argument) return failure('bad-arguments', 'issensitive');
  const doubt = doubtOf(evaluate(argument, environment));
  if (doubt) return doubt.fails ? doubt : qualified(doubt, 'test-may-be-known');
  if (argument.kind === 'call' && argument.name === 'sensitive') return constant(true);
  let mayBeMarked = false;
  visitExpressions(argument, (part) => {
    mayBeMarked ||= part.kind === 'reference' || (part.kind === 'call' && part.name === 'sensitive');
  });
  const isUnmarked = argument.kind === 'call' && argument.name === 'nonsensitive';
  return mayBeMarked && !isUnmarked ? OPAQUE : constant(false);
}

/** Its second argument is a type, not a value. */
function convertTo(evaluate: Evaluate, [argument, type]: readonly Expression[], environment: Environment): Value {
  if (!argument || !type) return failure('bad-arguments', 'convert');
  const valueOf = (expression: Expression): Value => evaluate(expression, environment);
  const value = valueOf(argument);
  return convertWithinBudget(environment.surroundings.meter, value, readType(type, valueOf));
}

/** Terraform makes no call until it knows how many arguments there are. */
function expandedInDoubt(args: readonly Value[], last: Value): Value {
  if (last.kind !== 'unknown' || last.hint === 'shape') return mayBeRefused(derivedFrom(args, 'shape'));
  const result = typed(derivedFrom(args), DYNAMIC);
  return fits(last, 'list') ? result : mayBeRefused(result);
}

const TAKE_EXPRESSIONS = new Map([
  ['try', evaluateTry],
  ['can', evaluateCan],
  ['issensitive', testSensitive],
  ['convert', convertTo],
]);

/** Whether Terraform or OpenTofu has a function of this name. */
export const isFunction = (name: string): boolean => TAKE_EXPRESSIONS.has(name) || takesValues(name);

export function evaluateCall(evaluate: Evaluate, call: Call, environment: Environment): Value {
  const name = functionNameOf(call);
  const special = TAKE_EXPRESSIONS.get(name);
  if (special) return special(evaluate, call.args, environment);
  let args = call.args.map((argument) => evaluate(argument, environment));
  const last = args.at(-1);
  if (call.expandsLast && last) {
    if (last.kind !== 'list') return expandedInDoubt(args, last);
    if (!spend(environment.surroundings.meter, last.items.length)) return TOO_LARGE;
    args = [...args.slice(0, -1), ...itemsOf(last)];
  }
  const failed = args.map(doubtOf).find((doubt) => doubt?.fails);
  return failed ?? environment.surroundings.call?.(name, args) ?? applyFunction(args, { name, environment, evaluate });
}
