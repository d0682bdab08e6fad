import type { Declaration } from '../../parser/index.js';
import { mayBeKnownWhenUnset } from './provider-facts.js';
import {
  doubtOf,
  fieldsOf,
  isNull,
  itemsOf,
  list,
  mapping,
  NULL,
  OPAQUE,
  undecided,
  type Doubt,
  type Value,
} from './value.js';

/** Arguments keep their values, and `unset` gives every other attribute, in nested blocks too. */
function withUnset(
  fields: ReadonlyMap<string, Value>,
  unset: (name: string) => Value,
  whenNull: (name: string) => Value,
  marker: string,
): Value {
  const open = (name: string, value: Value): Value => {
    if (isNull(value)) return whenNull(name);
    if (value.kind !== 'list' || value.form !== 'blocks') return value;
    return list(
      itemsOf(value).map((block) =>
        block.kind === 'mapping' ? withUnset(fieldsOf(block), unset, whenNull, '') : block,
      ),
    );
  };
  // The marker makes the object as a whole carry the doubt of the attributes that are not listed.
  const opened = [...fields].map(([name, value]) => [name, open(name, value)] as const);
  return mapping(new Map([[marker, marker ? unset(marker) : whenNull('an attribute')], ...opened]), unset);
}

/** An object that exists and does not change. `computed` is what its other attributes are. */
export function settledObject(fields: ReadonlyMap<string, Value>, computed: Value = OPAQUE): Value {
  return withUnset(
    fields,
    () => computed,
    () => computed,
    'id',
  );
}

/** The `output` of `terraform_data` is unknown, but has the type of its `input`. */
function pendingOutput(input: Value, cause: Doubt): Value {
  return isNull(input) ? NULL : 'size' in input ? { ...cause, hint: 'type' } : cause;
}

/** An object that is created, replaced or read during apply. */
export function pendingObject(
  { kind, type, address }: Declaration,
  fields: ReadonlyMap<string, Value>,
  cause: Doubt,
): Value {
  const upToProvider = (name: string): Value =>
    undecided(`only the provider knows whether it fills in \`${name}\` of \`${address}\``);
  const isSet = (name: string): boolean => !isNull(fields.get(name) ?? NULL);
  const unset = (name: string): Value => {
    if (type === 'terraform_data' && name === 'output') return pendingOutput(fields.get('input') ?? NULL, cause);
    return mayBeKnownWhenUnset(kind, type, name, isSet) ? upToProvider(name) : cause;
  };
  return withUnset(fields, unset, upToProvider, 'id');
}

/** The arguments as the state has them: whatever was unknown when they were applied is known now. */
export function asStored(fields: ReadonlyMap<string, Value>): Map<string, Value> {
  return new Map([...fields].map(([name, value]) => [name, doubtOf(value) ? OPAQUE : value]));
}
