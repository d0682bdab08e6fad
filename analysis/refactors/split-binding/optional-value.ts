// When a value that may be null or empty is set, in terms that are known at plan time where the value is not.
import { textOf, type Call, type Conditional, type Expression } from '../../../parser/index.js';
import {
  asOperand,
  isNullLiteral,
  localOf,
  repetitionArgument,
  splitReference,
  unwrap,
  variableOf,
} from '../../editing/index.js';
import { plainValue } from '../../evaluate/index.js';
import { condition, type Loop } from './loops.js';
import { spell, valuesInEveryCall, type Place } from './place.js';

const DEEPEST = 8;

/** Code, or a boolean where the source settles it. */
type Test = string | boolean;

const isUnset = (expression: Expression): boolean => isNullLiteral(expression) || textOf(expression) === '';

function ofChoice(place: Place, choice: Conditional, depth: number): Test {
  const [whenTrue = true, whenFalse = true] = [choice.whenTrue, choice.whenFalse].map((branch) =>
    isSet(place, branch, depth),
  );
  const test = spell(place, choice.condition);
  if (whenTrue === whenFalse) return whenTrue;
  if (whenTrue === true && whenFalse === false) return test;
  if (whenTrue === false && whenFalse === true) return `!${asOperand(test)}`;
  return `${asOperand(test)} ? ${asOperand(String(whenTrue))} : ${asOperand(String(whenFalse))}`;
}

/** `try(x.y[key].z, null)` and `one(x.y[*].z)` are set where that instance exists. */
function ofInstance(place: Place, { name, args }: Call): Test | undefined {
  const [read, fallback] = args;
  const isOptional = name === 'one' || (name === 'try' && args.length === 2 && !!fallback && isUnset(fallback));
  if (!isOptional || read?.kind !== 'reference') return undefined;
  const { address, rest } = splitReference(read);
  const target = place.owner.module.declarations.get(address);
  const repetition = target?.kind === 'local' ? undefined : target && repetitionArgument(target.block);
  const [step] = rest;
  if (!repetition) return undefined;
  if (step?.kind === 'splat') return `length(${address}) > 0`;
  if (step?.kind !== 'index') return undefined;
  const key = spell(place, step.key);
  return repetition.name === 'count' ? `length(${address}) > ${asOperand(key)}` : `contains(keys(${address}), ${key})`;
}

/** By what it is in any call of the module, and by a root variable's default. */
function ofValue(place: Place, expression: Expression): Test {
  const { owner } = place;
  const values = valuesInEveryCall(place, expression);
  const isWhole = !owner.scope.caller && expression.kind === 'reference' && expression.steps.length === 1;
  const fallback = isWhole ? variableOf(owner.module, expression)?.block.attributes.get('default')?.value : undefined;
  const seen = [...values.map(plainValue), fallback?.kind === 'literal' ? fallback.value : undefined];
  const code = asOperand(spell(place, expression));
  const tests = [null, ''].filter((unset) => seen.includes(unset));
  return tests.map((unset) => `${code} != ${JSON.stringify(unset)}`).join(' && ') || true;
}

function isSet(place: Place, written: Expression, depth: number): Test {
  const expression = unwrap(written);
  if (isUnset(expression)) return false;
  if (expression.kind === 'conditional') return ofChoice(place, expression, depth);
  const isName = expression.kind === 'reference' && expression.steps.length === 1;
  const local = isName && depth < DEEPEST ? localOf(place.owner.module, expression) : undefined;
  if (local) return isSet({ run: place.run, owner: place.owner, file: local.file }, local.value, depth + 1);
  return (expression.kind === 'call' ? ofInstance(place, expression) : undefined) ?? ofValue(place, expression);
}

/** For a value that is null or empty in some call or on some branch: when it is not, and what it then is. */
export function whenNotNull(place: Place, written: Expression): { loop: Loop; value: Expression } | undefined {
  const expression = unwrap(written);
  const test = isSet(place, expression, 0);
  if (test === true) return undefined;
  const branches = expression.kind === 'conditional' ? [expression.whenTrue, expression.whenFalse] : [];
  const [only, another] = branches.filter((branch) => !isUnset(branch));
  return { loop: condition('set', String(test)), value: only && !another ? only : expression };
}
