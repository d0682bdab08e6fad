import { spend, TOO_LARGE, tooLargeFor } from '../budget.js';
import type { Obstacle } from '../cause.js';
import { coarsely, derivedFrom, worstOf } from '../doubts.js';
import { stringOf } from '../plain.js';
import { isPrimitive, mayBeRefused, mayTellShape, STRING, typed } from '../typing.js';
import { isSpelledOut, opaque, OPAQUE, type Doubt, type Value } from '../value.js';
import { ARITHMETIC_FUNCTIONS } from './arithmetic.js';
import { costOfCall, costOfResult } from './costs.js';
import { DATE_FUNCTIONS } from './dates.js';
import { FILE_FUNCTIONS } from './files.js';
import { FORMAT_FUNCTIONS } from './format.js';
import { JSON_FUNCTIONS } from './json.js';
import { LIST_FUNCTIONS } from './lists.js';
import { isInLibrary } from './loading.js';
import { LOOKUP_FUNCTIONS } from './lookups.js';
import { RESHAPING_FUNCTIONS } from './reshaping.js';
import { SEARCHING_FUNCTIONS } from './searching.js';
import { refused, type CallContext } from './signature.js';
import { TEXT_FUNCTIONS } from './text.js';
import { TYPE_FUNCTIONS } from './types.js';
import { takesTypes, typeOfResult } from './typing.js';

const BUILT_IN = new Map(
  [
    ARITHMETIC_FUNCTIONS,
    DATE_FUNCTIONS,
    FILE_FUNCTIONS,
    FORMAT_FUNCTIONS,
    JSON_FUNCTIONS,
    LIST_FUNCTIONS,
    LOOKUP_FUNCTIONS,
    RESHAPING_FUNCTIONS,
    SEARCHING_FUNCTIONS,
    TEXT_FUNCTIONS,
    TYPE_FUNCTIONS,
  ].flatMap((table) => Object.entries(table)),
);

const APPLY_ONLY = new Set(['timestamp', 'uuid', 'bcrypt']);
const PLAN_TIME: Doubt = { kind: 'fresh', cause: { kind: 'plan-time' } };

const OBSTACLES = new Map<string, Obstacle>([
  ['abspath', 'machine'],
  ['pathexpand', 'machine'],
  ['rsadecrypt', 'private-key'],
  ['base64gzip', 'compression'],
]);

/** Whether it is one of the functions that take values. */
export function takesValues(name: string): boolean {
  return (
    BUILT_IN.has(name) || APPLY_ONLY.has(name) || OBSTACLES.has(name) || name === 'plantimestamp' || isInLibrary(name)
  );
}

/** These keep some of a partly unknown argument, in ways that are not modelled here. */
const KEEPS_SHAPE = /^(chunklist|formatlist|set\w+|sort|slice|reverse|zipmap|concat|flatten|merge|provider::.*)$/;

/** Terraform remembers how these results start. */
const KEEPS_PREFIX = new Set(['format', 'jsonencode']);

/** These may well give the same result for another argument. */
const KEEPS_LITTLE =
  /^(timecmp|substr|regex(all)?|split|min|max|ceil|floor|signum|slice|index|a(ll|ny)true|strcontains|endswith|set(intersection|subtract)|(base|dir)name)$/;

function hidesShape(value: Value): boolean {
  return value.kind === 'unknown' && value.hint !== 'shape' && !mayTellShape(value.type) && !isPrimitive(value.type);
}

const keepsBounds = (name: string, [first]: readonly Value[]): boolean =>
  KEEPS_PREFIX.has(name) || (name === 'sort' && first?.kind === 'unknown' && first.hint === 'bounds');

/** What a function gives when it cannot be computed, from what is known of its arguments. */
function resultInDoubt(name: string, args: readonly Value[]): Value {
  const keepsShape = KEEPS_SHAPE.test(name) && !args.some(hidesShape);
  const usualHint = keepsBounds(name, args) ? 'bounds' : undefined;
  const result = derivedFrom(args, keepsShape ? 'shape' : usualHint);
  const losesSeconds = name === 'formatdate' && !stringOf(args[0])?.includes('s');
  return losesSeconds || KEEPS_LITTLE.test(name) ? coarsely(result) : result;
}

/** Terraform checks the types of a call's arguments, and knows its result's, even where it cannot make the call. */
function judgedByTypes(name: string, args: readonly Value[], result: Doubt): Value {
  const isSure = takesTypes(name, args) && !worstOf(args)?.mayFail;
  return typed(isSure ? result : mayBeRefused(result), typeOfResult(name, args, result));
}

export function applyFunction(args: readonly Value[], context: CallContext): Value {
  const { name } = context;
  if (APPLY_ONLY.has(name))
    return { kind: 'unknown', cause: { kind: 'apply-only', call: name }, mayBeNull: false, type: STRING };
  if (name === 'plantimestamp') return PLAN_TIME;
  const { meter, runtime } = context.environment.surroundings;
  // A template may make a value unknown by itself.
  if (!spend(meter, costOfCall(name, args))) return name.startsWith('template') ? TOO_LARGE : tooLargeFor(args);
  if (args.some(({ kind }) => kind === 'unknown') && takesTypes(name, args) === false) return refused(context);
  const implementation = runtime.functions.get(name) ?? BUILT_IN.get(name);
  const result = implementation?.(args, context) ?? resultInDoubt(name, args);
  if (!spend(meter, costOfResult(name, result))) return tooLargeFor([result]);
  if (result.kind === 'unknown') return judgedByTypes(name, args, result);
  if (result !== OPAQUE || !args.every(isSpelledOut)) return result;
  const obstacle = OBSTACLES.get(name) ?? (name.startsWith('provider::') ? 'provider' : 'unsupported');
  return opaque({ kind: 'not-computed', call: name, obstacle });
}
