// Functions that read from a collection, and need only a part of it to be known.
import { tooLargeFor } from '../budget.js';
import { anyOf, either, lookInside, member, membersOf } from '../collections.js';
import { itemsOf, list, sampled } from '../containers.js';
import { convert } from '../conversion.js';
import { coarsely, derivedFrom, hiddenAmong, passedOn, qualified } from '../doubts.js';
import { fits } from '../fitting.js';
import { hasAllDigits, numberOf, stringOf } from '../plain.js';
import { isPrimitive, loosenedType, mayBeRefused, mayTellShape, typed, typeOfAnyMember } from '../typing.js';
import { unify } from '../unify.js';
import { constant, hiddenIn, isContainer, isDoubt, isNull, NULL, OPAQUE, type Doubt, type Value } from '../value.js';
import { fixedWithContext, refused, text, type FunctionTable, type Implementation } from './signature.js';
import { charactersOf } from './text.js';

export const listed = (value: Value | undefined): readonly Value[] | undefined =>
  value?.kind === 'list' ? itemsOf(value) : undefined;

/** Whether the value is surely no list, tuple or set. */
export const isNoList = ({ kind }: Value): boolean => kind === 'constant' || kind === 'mapping';

const isNoMap = ({ kind }: Value): boolean => kind === 'constant' || kind === 'list';

/** The type of an object or a tuple tells its length and keys. That of a map or a list does not. */
function lookAtKeys(doubt: Doubt): Doubt {
  return doubt.kind === 'unknown' && mayTellShape(doubt.type)
    ? qualified(doubt, 'part-may-be-known')
    : lookInside(doubt);
}

function lengthOfDoubt(doubt: Doubt): Value {
  const { type } = doubt;
  if (type?.kind === 'tuple') return constant(type.elements.length);
  if (type?.kind === 'object') return constant(type.fields.size);
  const inside = lookAtKeys(doubt);
  // How a string starts, or which of two lists is chosen, sets bounds on the length.
  return inside.kind === 'unknown' ? passedOn(inside, doubt.hint) : inside;
}

const lengthOfText = fixedWithContext([text], (context, string) => charactersOf(string, context).length);

const length: Implementation = ([value = OPAQUE], context) => {
  if (isDoubt(value)) return lengthOfDoubt(value);
  if (value.kind === 'constant')
    return typeof value.value === 'string' ? lengthOfText([value], context) : refused(context);
  if (value.kind === 'mapping') return value.rest ? OPAQUE : constant(value.fields.size);
  if (value.kind !== 'list') return hiddenIn(value);
  // Unknown members of a set may turn out equal.
  const mayShrink = value.form === 'set' && value.doubt && value.items.length > 1;
  return mayShrink ? coarsely(derivedFrom([value], 'bounds')) : constant(value.items.length);
};

function project(part: 'keys' | 'values'): Implementation {
  return ([value = OPAQUE], context) => {
    if (isNoMap(value)) return refused(context);
    if (isDoubt(value) && part === 'keys') return lookAtKeys(value);
    if (value.kind === 'fresh' || value.kind === 'opaque') return value;
    const members = membersOf(value, Infinity);
    if (members.kind === 'blocked') return members.doubt;
    if (members.kind === 'listed') return list(members.entries.map(([key, item]) => (part === 'keys' ? key : item)));
    const { sample, nonEmpty, decider } = members;
    return sampled(part === 'keys' ? (decider ?? OPAQUE) : sample, nonEmpty, decider);
  };
}

/** Terraform converts the default to the type that a map's members have. */
function asMemberOf(map: Value, fallback: Value): Value {
  const kind = typeOfAnyMember(map)?.kind;
  return kind === 'string' || kind === 'number' || kind === 'bool' ? convert(fallback, { kind }) : fallback;
}

const lookup: Implementation = ([map = OPAQUE, key = OPAQUE, fallback], context) => {
  if (isNoMap(map) || isNull(key)) return refused(context);
  const found = member(map, key);
  if (!fallback) return found;
  if (isDoubt(found) && found.fails) return asMemberOf(map, fallback);
  // The default must have the type of a map's members.
  if (found.kind === 'unknown' && isPrimitive(found.type) && isContainer(fallback)) return mayBeRefused(found);
  const isSure = isDoubt(map) || isDoubt(key) || (map.kind === 'mapping' && key.kind === 'constant');
  return isSure ? found : either(found, fallback, hiddenAmong([key, map]));
};

/** All the arguments are converted to one type, if they have one. */
function firstOfUnknown(chosen: Doubt, args: readonly Value[]): Doubt {
  const result = typed(passedOn(chosen, chosen.hint), loosenedType(chosen.type));
  return args.every((value) => fits(value, 'text')) ? result : mayBeRefused(result);
}

function firstUsable(isEmpty: (value: Value) => boolean): Implementation {
  const mayBeEmpty = (value: Value): boolean =>
    value.kind === 'opaque' || (value.kind === 'sampled' && !value.nonEmpty);
  return (args, context) => {
    const usable = args.filter((value) => !isNull(value) && !isEmpty(value));
    if (!usable.length) return refused(context);
    const firstSure = usable.findIndex((value) => !mayBeEmpty(value));
    const candidates = usable.slice(0, firstSure < 0 ? undefined : firstSure + 1);
    const chosen = anyOf(candidates, hiddenAmong(candidates));
    if (chosen.kind === 'unknown') return firstOfUnknown(chosen, args);
    return chosen.kind === 'constant'
      ? unify([chosen, ...args.filter(({ kind }) => kind === 'constant')])?.[0]
      : chosen;
  };
}

const element: Implementation = ([values = OPAQUE, index = OPAQUE], context) => {
  const position = numberOf(index);
  const size = values.kind === 'list' ? values.items.length : undefined;
  if (position !== undefined && !hasAllDigits(position)) return tooLargeFor([values]);
  if (isNoList(values) || size === 0) return refused(context);
  return member(values, position !== undefined && size ? constant(((position % size) + size) % size) : index);
};

const one: Implementation = ([values = OPAQUE], context) => {
  if (values.kind === 'unknown' && values.hint !== 'shape') {
    const { type } = values;
    return type && 'element' in type ? typed(passedOn(values), type.element) : mayBeRefused(passedOn(values));
  }
  if (values.kind === 'sampled') {
    const only = member(values, OPAQUE);
    return values.nonEmpty ? only : either(only, NULL, values.hidden);
  }
  if (values.kind === 'list' && values.items.length < 2) return itemsOf(values)[0] ?? NULL;
  return isNoList(values) || (values.kind === 'list' && (values.form !== 'set' || !values.doubt))
    ? refused(context)
    : undefined;
};

export const LOOKUP_FUNCTIONS: FunctionTable = {
  length,
  lookup,
  element,
  one,
  keys: project('keys'),
  values: project('values'),
  coalesce: firstUsable((value) => stringOf(value) === ''),
  coalescelist: firstUsable((value) => value.kind === 'list' && !value.items.length),
};
