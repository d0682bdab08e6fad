import type { Conditional, Expression } from '../../parser/index.js';
import { costOf, spend, tooLargeFor, withinBudget } from './budget.js';
import { either, loosened } from './collections.js';
import { breadthOf } from './containers.js';
import { coarsely, derivedFrom, doubtOf, failure, passedOn } from './doubts.js';
import type { Environment, Evaluate } from './environment.js';
import { isSame } from './equality.js';
import { fits } from './fitting.js';
import { truthOf } from './plain.js';
import { isPrimitive, mayBeRefused, mayTellShape, STRING, typed, typeOf, UNSIZED } from './typing.js';
import { asString, unify } from './unify.js';
import { isContainer, isDoubt, isNull, type Doubt, type KnownType, type Value } from './value.js';

function isWrittenAsString(expression: Expression): boolean {
  if (expression.kind === 'template') return expression.parts.length !== 1;
  return expression.kind === 'literal' && typeof expression.value === 'string';
}

/** Whether Terraform takes a branch to be possibly null; undefined where that cannot be told. */
function mayBeNull(branch: Value): boolean | undefined {
  if (branch.kind === 'opaque') return undefined;
  return isDoubt(branch) ? branch.mayBeNull : isNull(branch);
}

/** Both branches are converted to one type. */
function typeOfChoice(a: Value, b: Value): KnownType | undefined {
  const types = [a, b].filter((branch) => !isNull(branch)).map(typeOf);
  if (types.some((type) => type?.kind === 'dynamic')) return UNSIZED;
  if (types.every(isPrimitive) && types[0]?.kind === types.at(-1)?.kind) return types[0];
  if (types.some((type) => type?.kind === 'string')) return STRING;
  return types.every((type) => !mayTellShape(type)) ? UNSIZED : undefined;
}

/** The other branch is not evaluated, so only its text can show that their types fit. */
function besideBranch(taken: Doubt, other: Expression): Value {
  if (other.kind === 'literal' && other.value === null) return taken;
  return isWrittenAsString(other) && isPrimitive(taken.type) ? asString(taken) : mayBeRefused(loosened(taken));
}

const mayMixTypes = (value: Value): boolean =>
  'form' in value && (value.form === undefined || value.form === 'sequence');

/** The result gets a type that fits the other branch too: beside `{}`, the `true` of `{ a = true, b = "" }` is text. */
function takenBeside(evaluate: Evaluate, taken: Value, other: Expression, environment: Environment): Value {
  if (taken.kind === 'unknown') return besideBranch(taken, other);
  if (isWrittenAsString(other)) return asString(taken);
  const isExact = 'form' in taken && (taken.form === 'tuple' || taken.form === 'object');
  const showsType = (other.kind === 'tuple' || other.kind === 'object') && breadthOf(taken) > 0;
  if (!isExact && !(showsType && mayMixTypes(taken))) return taken;
  const branches = showsType ? [taken, evaluate(other, environment)] : [taken];
  return withinBudget(environment.surroundings.meter, branches, () => loosened(unify(branches)?.[0] ?? taken));
}

/** Undefined unless it is a collection whose members are all listed. */
function lengthOf(branch: Value): number | undefined {
  if (branch.kind === 'list') return branch.items.length;
  return branch.kind === 'mapping' && !branch.rest ? branch.fields.size : undefined;
}

/** One of two collections. Where their lengths differ, Terraform knows no more than the bounds. */
function collectionOnUnknown(test: Doubt, a: Value, b: Value): Doubt {
  const [first, second] = [lengthOf(a), lengthOf(b)];
  const mayBeAlike = first === undefined || second === undefined || first === second;
  return mayBeAlike ? typed(passedOn(test, 'shape'), typeOfChoice(a, b)) : typed(passedOn(test, 'bounds'), UNSIZED);
}

function onUnknown(test: Doubt, a: Value, b: Value): Value {
  const areCollections = isContainer(a) && isContainer(b);
  const chosen = areCollections ? collectionOnUnknown(test, a, b) : typed(passedOn(test, 'bounds'), typeOfChoice(a, b));
  const result = mayBeNull(a) || mayBeNull(b) ? { ...chosen, mayBeNull: true } : chosen;
  const isSure =
    fits(test, 'bool') && isPrimitive(chosen.type) && [a, b].every((each) => isNull(each) || fits(each, 'text'));
  return isSure ? result : mayBeRefused(result);
}

export function evaluateConditional(evaluate: Evaluate, choice: Conditional, environment: Environment): Value {
  const { condition, whenTrue, whenFalse } = choice;
  const { meter } = environment.surroundings;
  const test = evaluate(condition, environment);
  const truth = truthOf(test);
  if (truth !== undefined) {
    const [taken, other] = truth ? [whenTrue, whenFalse] : [whenFalse, whenTrue];
    return takenBeside(evaluate, evaluate(taken, environment), other, environment);
  }
  if (test.kind !== 'opaque' && !isDoubt(test)) return failure('not-a-condition');
  const [a, b] = [evaluate(whenTrue, environment), evaluate(whenFalse, environment)];
  if (!spend(meter, costOf([a, b]))) return tooLargeFor([test, a, b]);
  if (test.kind === 'opaque') return loosened(either(a, b, test));
  if (test.fails) return test;
  const chosen = either(a, b);
  // Terraform narrows an unknown number to its range, and so knows one that has a single possibility.
  const isNarrowed = chosen.kind === 'constant' && (typeof chosen.value === 'number' || chosen.value === null);
  if (isNarrowed && a.kind === b.kind) return chosen;
  if (test.kind === 'unknown') return onUnknown(test, a, b);
  if (doubtOf(chosen)?.kind === 'unknown') return derivedFrom([chosen], 'shape');
  if (test.kind !== 'fresh') return passedOn(test);
  if (isSame(a, b)) return a;
  return derivedFrom([isSame(a, b) === false ? test : coarsely(test), chosen]);
}
