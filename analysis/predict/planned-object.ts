// What a reference to a resource or a data source yields: its arguments, and what its schema says of the rest.
import {
  convertWithinBudget,
  derivedFrom,
  doubtOf,
  fieldsOf,
  isNull,
  itemsOf,
  list,
  mapFields,
  mapping,
  NULL,
  opaque,
  OPAQUE,
  passedOn,
  sampled,
  typed,
  typeWithinBudget,
  undecided,
  type Doubt,
  type Meter,
  type Type,
  type Value,
} from '../evaluate/index.js';
import {
  echoedArgument,
  isPromised,
  nestedSchema,
  plannedWhenUnset,
  schemaOf,
  survivesUpdate,
  tagsJoinedIn,
  type Field,
  type FieldType,
  type Schema,
} from '../knowledge/index.js';
import { declaredOf, nodeIdOf } from './instances.js';
import { plannedTags } from './joined-tags.js';
import type { Instance, Run } from './model.js';

type Fields = ReadonlyMap<string, Value>;

/** The value of an attribute that is not set. `field` is undefined when no schema has it. */
type Unset = (name: string, field: Field | undefined, isNested: boolean) => Value;

/** Undefined for a type that holds objects, whose members the provider may add to. */
function plainTypeOf(type: FieldType): Type | undefined {
  if (type.kind === 'object') return undefined;
  if (!('element' in type)) return type;
  const element = plainTypeOf(type.element);
  return element && { kind: type.kind, element };
}

/** Terraform converts each argument to its attribute's type: a list that is given for a set is read back as a set. */
function asDeclared(meter: Meter, value: Value, { type }: Field): Value {
  const converted = plainTypeOf(type);
  return converted ? convertWithinBudget(meter, value, converted) : value;
}

function openBlocks(meter: Meter, value: Value, field: Field | undefined, unset: Unset): Value {
  const schema = field && nestedSchema(field.type);
  const open = (block: Value): Value =>
    block.kind === 'mapping' ? withUnset(meter, fieldsOf(block), schema, unset, true) : block;
  if (value.kind === 'sampled') return sampled(open(value.sample), value.nonEmpty, value.hidden);
  if (value.kind !== 'list') return value;
  const blocks = itemsOf(value).map(open);
  if (field?.type.kind === 'object') return blocks[0] ?? NULL;
  return list(blocks, field?.type.kind === 'set' ? 'set' : 'sequence');
}

function withUnset(meter: Meter, fields: Fields, schema: Schema | undefined, unset: Unset, isNested: boolean): Value {
  const get = (name: string): Value => {
    const field = schema?.get(name);
    return field?.writeOnly ? NULL : unset(name, field, isNested);
  };
  const opened = mapFields(fields, (value, name) => {
    const field = schema?.get(name);
    const isBlocks = field?.isBlock ?? (value.kind === 'list' && value.form === 'blocks');
    const isAbsent = isNull(value) || (isBlocks && value.kind === 'list' && !value.items.length);
    if (isAbsent || field?.writeOnly) return get(name);
    if (isBlocks) return openBlocks(meter, value, field, unset);
    return field ? asDeclared(meter, value, field) : value;
  });
  // The sample makes the object as a whole carry the doubt of the attributes that are not listed.
  const computed = schema?.get('id')?.computed
    ? 'id'
    : [...(schema ?? [])].find(([name, field]) => field.computed && !fields.has(name))?.[0];
  return mapping(opened, 'object', { get, sample: schema && !computed ? OPAQUE : get(computed ?? 'id') });
}

function objectOf(run: Run, instance: Instance, fields: Fields, unset: Unset): Value {
  return withUnset(run.memo, fields, schemaOf(run.given.runtime.schemas, declaredOf(instance)), unset, false);
}

function fromProvider(instance: Instance): Value {
  return opaque({ kind: instance.declaration.kind === 'resource' ? 'stored' : 'looked-up', id: nodeIdOf(instance) });
}

/** An object that exists. With `doubt`, that is what its computed attributes are. */
export function settledObject(run: Run, instance: Instance, fields: Fields, doubt?: Doubt): Value {
  const stored = fromProvider(instance);
  return objectOf(run, instance, fields, (_, field) =>
    doubt && (!field || field.computed || field.isBlock) ? doubt : stored,
  );
}

/** An object that is updated in place. */
export function updatedObject(run: Run, instance: Instance, fields: Fields, cause: Doubt): Value {
  const [id, stored] = [nodeIdOf(instance), fromProvider(instance)];
  return objectOf(run, instance, fields, (attribute, field) => {
    const echoed = echoedArgument(instance.declaration.type, attribute);
    if (echoed) return typed(cause, typeWithinBudget(run.memo, fields.get(echoed) ?? NULL));
    if (survivesUpdate(attribute) || (field && !field.computed)) return stored;
    return undecided({ kind: 'up-to-provider', id, attribute }, cause);
  });
}

/** An object that is created, replaced or read during apply. */
export function pendingObject(run: Run, instance: Instance, fields: Fields, cause: Doubt): Value {
  const { kind, type } = instance.declaration;
  const [id, schema] = [nodeIdOf(instance), schemaOf(run.given.runtime.schemas, declaredOf(instance))];
  const untyped: Doubt = { ...passedOn(cause), mayBeNull: true };
  const argument = (name: string): Value => fields.get(name) ?? NULL;
  const unset: Unset = (attribute, field, isNested) => {
    if (!field || !schema) return { ...undecided({ kind: 'no-schema', id, attribute }, cause), likely: true };
    const unknown = typed(untyped, field.type);
    // Terraform plans a deferred read by itself, from the schema alone.
    if (kind !== 'resource' && field.isBlock) return field.type.kind === 'object' ? NULL : list([]);
    if (kind !== 'resource') return field.computed ? unknown : NULL;
    const open = undecided({ kind: 'up-to-provider', id, attribute });
    // A schema does not say whether a block is computed. One that has a member to read must be.
    if (field.isBlock)
      return { ...open, member: typed(untyped, 'element' in field.type ? field.type.element : undefined) };
    const echoed = echoedArgument(type, attribute);
    if (echoed) return isNull(argument(echoed)) ? NULL : typed(unknown, typeWithinBudget(run.memo, argument(echoed)));
    const joined = isNested ? undefined : tagsJoinedIn(type, schema, attribute);
    if (joined)
      return plannedTags(run, instance, joined, {
        own: argument(joined.argument),
        known: fromProvider(instance),
        unknown,
      });
    const planned = plannedWhenUnset(
      isNested ? '' : type,
      schema,
      [attribute, field],
      (name) => !isNull(argument(name)),
    );
    if (planned.kind === 'known') return derivedFrom([fromProvider(instance), ...planned.follows.map(argument)]);
    if (planned.kind === 'undecided') return { ...open, likely: planned.isLikelyUnknown };
    return isPromised(type, attribute) ? { ...unknown, mayBeNull: false } : unknown;
  };
  return withUnset(run.memo, fields, schema, unset, false);
}

/** The arguments as the state has them: whatever was unknown when they were applied is known now. */
export function asStored(fields: Fields): Map<string, Value> {
  return mapFields(fields, (value) => (doubtOf(value) ? OPAQUE : value));
}
