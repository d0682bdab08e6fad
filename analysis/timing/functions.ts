import { visitExpressions, type Call, type Expression } from '../../parser/index.js';
import { COLLECTION_FUNCTIONS } from './collection-functions.js';
import { either } from './collections.js';
import { CONSTANT_FUNCTIONS } from './constant-functions.js';
import { evaluate } from './expressions.js';
import { testOf } from './operators.js';
import type { Environment } from './run.js';
import {
  constant,
  derivedFrom,
  doubtOf,
  failure,
  itemsOf,
  OPAQUE,
  plainValue,
  stringOf,
  undecided,
  worstOf,
  type Doubt,
  type Value,
} from './value.js';

const IMPURE = new Map<string, Doubt>([
  ...['timestamp', 'uuid', 'bcrypt'].map(
    (name) => [name, { kind: 'unknown', why: `\`${name}()\` is only evaluated during apply` }] as const,
  ),
  ['plantimestamp', { kind: 'fresh', why: '`plantimestamp()` differs on every plan' }],
]);

/** These keep some of a partly unknown argument, in ways that are not modelled here. */
const KEEPS_SHAPE = /^(chunklist|formatlist|set\w+|sort|slice|reverse|zipmap|concat|flatten|merge|provider::.*)$/;
/** Terraform remembers how these results start. */
const KEEPS_PREFIX = new Set(['format', 'jsonencode']);

function losesSeconds(name: string, pattern: string | undefined): boolean {
  return name === 'formatdate' ? !pattern?.includes('s') : /^(timecmp|substr|regex|split)$/.test(name);
}

/** Whether an attempt may fail on a part of a value that only Terraform has. */
function mayFail(attempt: Expression, environment: Environment): boolean {
  let found = false;
  visitExpressions(attempt, (part) => {
    if (found || (part.kind !== 'reference' && part.kind !== 'access')) return;
    const firstInner = part.kind === 'reference' ? (part.root === 'data' ? 2 : 1) : 0;
    for (let length = firstInner; length < part.steps.length && length < 8 && !found; length++) {
      const holder = evaluate({ ...part, steps: part.steps.slice(0, length) }, environment);
      found = holder.kind === 'opaque' || (holder.kind === 'sampled' && !holder.nonEmpty);
    }
  });
  return found;
}

function evaluateTry([attempt, ...fallbacks]: readonly Expression[], environment: Environment): Value {
  if (!attempt) return failure('every argument of `try` fails');
  const value = evaluate(attempt, environment);
  const doubt = doubtOf(value);
  if (doubt?.fails) return evaluateTry(fallbacks, environment);
  // `try` cannot promise that a partly unknown value will not fail later, so it makes all of it unknown.
  const result = doubt && doubt.kind !== 'fresh' ? derivedFrom([doubt]) : value;
  const isSure = !fallbacks.length || value.kind === 'constant' || !mayFail(attempt, environment);
  return isSure ? result : either(result, evaluateTry(fallbacks, environment));
}

function evaluateCan(attempt: Expression | undefined, environment: Environment): Value {
  const value = attempt ? evaluate(attempt, environment) : OPAQUE;
  if (doubtOf(value)?.fails) return constant(false);
  return plainValue(value) === undefined ? derivedFrom([value]) : constant(true);
}

export function evaluateCall({ name: written, args, expandsLast }: Call, environment: Environment): Value {
  const name = written.replace(/^core::/, '');
  if (name === 'try') return evaluateTry(args.slice(0, 50), environment);
  if (name === 'can') return evaluateCan(args[0], environment);
  const impure = IMPURE.get(name);
  if (impure) return impure;

  let values = args.map((argument) => evaluate(argument, environment));
  const last = values.at(-1);
  if (expandsLast && last) {
    if (last.kind !== 'list') return derivedFrom(values, last.kind === 'unknown' ? last.hint : 'shape');
    values = [...values.slice(0, -1), ...itemsOf(last)];
  }
  const failed = values.map(doubtOf).find((doubt) => doubt?.fails);
  if (failed) return failed;
  const result = COLLECTION_FUNCTIONS.get(name)?.(values) ?? CONSTANT_FUNCTIONS.get(name)?.(values);
  if (result) return result;
  if (name === 'startswith') return testOf(values);
  const worst = worstOf(values);
  if (worst && name === 'issensitive')
    return undecided(`${worst.why}, though Terraform may know that it is sensitive`, worst);
  if (worst?.kind === 'fresh' && losesSeconds(name, stringOf(values[0]))) return { ...worst, isCoarse: true };
  const keepsShape =
    KEEPS_SHAPE.test(name) && values.every((value) => value.kind !== 'unknown' || value.hint === 'shape');
  return derivedFrom(values, keepsShape ? 'shape' : KEEPS_PREFIX.has(name) ? 'bounds' : undefined);
}
