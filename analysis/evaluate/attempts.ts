// `try` and `can`, which take expressions and not values.
import { visitExpressions, type Expression } from '../../parser/index.js';
import { withinBudget } from './budget.js';
import { either } from './collections.js';
import { coarsely, doubtOf, failure, hiddenAmong, passedOn, qualified } from './doubts.js';
import type { Environment, Evaluate } from './environment.js';
import { BOOL, DYNAMIC, typed } from './typing.js';
import {
  constant,
  hiddenIn,
  isContainer,
  isDoubt,
  OPAQUE,
  TOO_LARGE_TO_KEEP,
  type Doubt,
  type Opaque,
  type Value,
} from './value.js';

const MOST_ATTEMPTS = 50;
const MOST_STEPS = 8;

/** What decides whether the value has a member, when the source does not show it. */
function riskInReading(holder: Value): Opaque | undefined {
  if (holder.kind === 'opaque') return holder;
  if (holder.kind === 'sampled') return holder.nonEmpty ? undefined : holder.hidden;
  return isDoubt(holder) && holder.member ? { kind: 'opaque', cause: holder.cause } : undefined;
}

/** The value, which only Terraform has, on which the attempt may fail. */
function riskIn(evaluate: Evaluate, attempt: Expression, environment: Environment): Opaque | undefined {
  const { meter } = environment.surroundings;
  let risk: Opaque | undefined;
  visitExpressions(attempt, (part) => {
    if (--meter.fuel < 0) risk ??= TOO_LARGE_TO_KEEP;
    if (part.kind === 'call' && part.name !== 'try')
      risk ??= hiddenAmong(part.args.map((argument) => evaluate(argument, environment)).filter(isOpaque));
    if (part.kind !== 'reference' && part.kind !== 'access') return;
    const addressSteps = part.kind === 'access' ? 0 : part.root === 'data' ? 2 : 1;
    const isBound = part.kind === 'reference' && isBoundName(part.root, environment);
    for (let length = isBound ? 0 : addressSteps; length < part.steps.length && length < MOST_STEPS; length++) {
      risk ??= riskInReading(evaluate({ ...part, steps: part.steps.slice(0, length) }, environment));
      const step = part.steps[length];
      if (step?.kind === 'index') risk ??= hiddenIn(evaluate(step.key, environment));
    }
  });
  return risk;
}

const isOpaque = ({ kind }: Value): boolean => kind === 'opaque';

function isBoundName(root: string, { names }: Environment): boolean {
  for (let bound = names; bound; bound = bound.outer) if (bound.name === root) return true;
  return false;
}

/** `try` cannot promise that a partly unknown value will not fail later, so it forgets all that it knew of it. */
function whollyUnknown(value: Value, doubt: Doubt): Doubt {
  if (doubt.kind !== 'unknown') return passedOn(doubt);
  const isNews = isContainer(value) && doubt.cause.kind !== 'whole-of-try';
  return {
    ...passedOn(doubt),
    type: DYNAMIC,
    mayBeNull: true,
    cause: isNews ? { kind: 'whole-of-try', of: doubt.cause } : doubt.cause,
  };
}

export function evaluateTry(evaluate: Evaluate, args: readonly Expression[], environment: Environment): Value {
  const [attempt, ...fallbacks] = args.slice(0, MOST_ATTEMPTS);
  if (!attempt) return failure('bad-arguments', 'try');
  const value = evaluate(attempt, environment);
  const doubt = doubtOf(value);
  if (doubt?.fails) return evaluateTry(evaluate, fallbacks, environment);
  const result = doubt && doubt.kind !== 'fresh' ? whollyUnknown(value, doubt) : value;
  if (doubt?.mayFail && fallbacks.length) {
    const isUnknownAnyway = evaluateTry(evaluate, fallbacks, environment).kind === 'unknown';
    return isUnknownAnyway ? result : qualified(doubt, 'may-be-refused');
  }
  const risk = fallbacks.length ? riskIn(evaluate, attempt, environment) : undefined;
  if (!risk) return result;
  const fallback = evaluateTry(evaluate, fallbacks, environment);
  return withinBudget(environment.surroundings.meter, [result, fallback], () => either(result, fallback, risk));
}

export function evaluateCan(evaluate: Evaluate, [attempt]: readonly Expression[], environment: Environment): Value {
  if (!attempt) return failure('bad-arguments', 'can');
  const value = evaluate(attempt, environment);
  const doubt = doubtOf(value);
  if (doubt?.fails) return constant(false);
  if (doubt?.mayFail) return qualified(doubt, 'may-be-refused');
  const risk = riskIn(evaluate, attempt, environment);
  if (doubt)
    return risk && doubt.kind === 'unknown' ? either(doubt, OPAQUE, risk) : typed(coarsely(passedOn(doubt)), BOOL);
  // An operator or a function may have refused what only Terraform has.
  const hidden = attempt.kind === 'reference' ? risk : (risk ?? hiddenIn(value));
  return hidden ?? constant(true);
}
