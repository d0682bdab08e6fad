import type { Primitive } from '../../../parser/index.js';
import { itemsOf, list } from '../containers.js';
import { convert } from '../conversion.js';
import { derivedFrom } from '../doubts.js';
import { numberOf } from '../plain.js';
import { asSensitive } from '../sensitivity.js';
import { asString, toSet, unify } from '../unify.js';
import { constant, isContainer, isNull, OPAQUE, type Value } from '../value.js';
import { isNoList } from './lookups.js';
import { refused, type FunctionTable, type Implementation } from './signature.js';

const unchanged: Implementation = ([value]) => value;

function toPrimitive(change: (primitive: Primitive, value: Value) => Value | undefined): Implementation {
  return ([value = OPAQUE], context) => {
    if (isContainer(value)) return refused(context);
    if (value.kind !== 'constant' || isNull(value)) return value;
    return change(value.value, value) ?? refused(context);
  };
}

function toNumber(primitive: Primitive, value: Value): Value | undefined {
  const number = numberOf(value);
  if (number === undefined) return undefined;
  return typeof primitive === 'number' ? value : constant(number);
}

const toList: Implementation = ([value = OPAQUE], context) => {
  if (isNoList(value)) return isNull(value) ? value : refused(context);
  if (value.kind !== 'list') return value;
  // Unknown members of a set have no place in its order.
  if (value.form === 'set' && value.doubt && value.items.length > 1) return derivedFrom([value], 'bounds');
  const items = unify(itemsOf(value));
  return items ? list(items, 'list') : refused(context);
};

const toMap: Implementation = ([value = OPAQUE], context) => {
  if (value.kind === 'list' || (value.kind === 'constant' && !isNull(value))) return refused(context);
  if (value.kind === 'mapping' && !unify([...value.fields.values()])) return refused(context);
  return convert(value, { kind: 'map', element: { kind: 'dynamic' } });
};

export const TYPE_FUNCTIONS: FunctionTable = {
  tostring: toPrimitive((_, value) => asString(value)),
  tonumber: toPrimitive(toNumber),
  tobool: toPrimitive((primitive) =>
    /^(true|false)$/.test(String(primitive)) ? constant(String(primitive) === 'true') : undefined,
  ),
  tolist: toList,
  toset: ([value = OPAQUE], context) => {
    const isSet = value.kind === 'list' && value.form === 'set';
    return isSet ? value : toSet(toList([value], context) ?? value);
  },
  tomap: toMap,
  sensitive: ([value]) => value && asSensitive(value),
  // Its result may go into a plan, which is not to say that it belongs in a report.
  nonsensitive: unchanged,
  ephemeralasnull: unchanged,
};
