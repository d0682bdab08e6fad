// What a reference to a resource yields, by what becomes of the resource.
import { nestedBlockType } from '../../parser/index.js';
import {
  echoedArgument,
  isGeneratedAnew,
  isIdentity,
  mayFollowUpdate,
  nestedSchema,
  plannedWhenUnset,
  schemaOf,
  survivesUpdate,
  type Field,
  type Schema,
} from '../knowledge/index.js';
import { declaredOf, identityOf, printSteps } from './addresses.js';
import type { Cause, Verdict } from './change.js';
import {
  isNullForm,
  listOf,
  literal,
  memberOf,
  objectOf,
  symbol,
  withOrigin,
  type Fields,
  type Form,
  type Forms,
  type SymbolRole,
} from './forms/index.js';
import type { Instance, Outcome } from './model.js';

export const schemaFor = (instance: Instance): Schema | undefined =>
  instance.declaration.kind === 'module'
    ? undefined
    : schemaOf(instance.module.side.run.given.runtime.schemas, declaredOf(instance));

/** The value of an attribute that is not set, by its path. */
type Unset = (path: string, field: Field | undefined) => Form;

/** A nested block has computed attributes of its own. */
function withComputed(forms: Forms, blocks: Form, field: Field, path: string, unset: Unset): Form {
  const [{ content }, schema] = [blocks.shape, nestedSchema(field.type)];
  if (content.kind !== 'list' || !schema) return blocks;
  const items = content.items.map((block, i) => {
    const own = block.shape.content;
    if (own.kind !== 'map') return block;
    const name = `block ${block.shape.id} ${unset(path, field).shape.id}`;
    return objectOf(
      forms,
      name,
      attributesOf(forms, own.fields, schema, unset, `${path}.${i}.`),
      block.shape.isUnknown,
    );
  });
  return (field.type.kind === 'object' && items[0]) || listOf(forms, items);
}

/** A schema may be older than the provider, so an attribute that it lacks is taken to be there. */
export function attributesOf(
  forms: Forms,
  fields: Fields,
  schema: Schema | undefined,
  unset: Unset,
  prefix = '',
): (name: string) => Form {
  return (name) => {
    const [set, field] = [fields.get(name), schema?.get(name)];
    if (!set || isNullForm(set)) return unset(prefix + name, field);
    return field?.isBlock ? withComputed(forms, set, field, prefix + name, unset) : set;
  };
}

/** An object that the old revision left in the state. */
export function storedObject(instance: Instance, fields: () => Fields): Form {
  const { forms } = instance.module.side;
  const { kind, type, block } = instance.declaration;
  const name = identityOf(instance.steps);
  const unset: Unset = (path) => {
    const echoed = echoedArgument(type, path);
    const isOwn = kind === 'resource' && (isIdentity(type, path) || isGeneratedAnew(type, path));
    if (echoed) return fields().get(echoed) ?? literal(forms, null);
    return symbol(forms, `${name} ${path}`, isOwn ? 'identity' : 'stored', name);
  };
  const get = (attribute: string): Form => {
    const isWritten =
      block.attributes.has(attribute) || block.blocks.some((inner) => nestedBlockType(inner) === attribute);
    return isWritten
      ? attributesOf(forms, fields(), schemaFor(instance), unset)(attribute)
      : unset(attribute, undefined);
  };
  return objectOf(forms, name, get, false);
}

/** The cause as those see it that read the instance. */
export function causeFrom(
  { steps }: Instance,
  { action, cause }: Pick<Verdict, 'cause'> & { action: NonNullable<Cause['through']>['action'] },
): Cause {
  return { ...cause, through: { address: printSteps(steps), action } };
}

/** What an attribute that is not set becomes. Undefined where it stays as the state has it. */
function roleAfter(
  instance: Instance,
  fields: Fields,
  verdict: Verdict,
  path: string,
  field?: Field,
): SymbolRole | undefined {
  const { kind, type } = instance.declaration;
  const schema = schemaFor(instance);
  const { action, mayDestroy } = verdict;
  if (kind === 'module') return 'stored';
  if (field && !field.computed && !field.isBlock) return undefined;
  if (action === 'create' || action === 'replace') {
    const planned = schema && field && plannedWhenUnset(type, schema, [path, field], (name) => fields.has(name));
    if (planned?.kind === 'known') return planned.follows.length ? 'stored' : undefined;
    return planned?.kind === 'undecided' && !planned.isLikelyUnknown ? 'stored' : 'unknown';
  }
  if (mayDestroy) return 'stored';
  if (echoedArgument(type, path)) return action === 'update' ? 'unknown' : 'stored';
  return !survivesUpdate(path) && mayFollowUpdate(type, schema, path) ? 'stored' : undefined;
}

/** An object that the plan acts on, or may. */
export function plannedObject(instance: Instance, fields: Fields, verdict: Verdict, old: Outcome | undefined): Form {
  const { forms } = instance.module.side;
  const name = `new ${identityOf(instance.steps)}`;
  const origin = { kind: 'effect', cause: causeFrom(instance, verdict) } as const;
  const asBefore = (path: string): Form | undefined =>
    old && path.split('.').reduce((form, key) => memberOf(forms, form, literal(forms, key)), old.object);
  const unset: Unset = (path, field) => {
    const role = roleAfter(instance, fields, verdict, path, field);
    const kept = role ? undefined : asBefore(path);
    return withOrigin(kept ?? symbol(forms, `${name} ${path}`, role ?? 'stored'), origin);
  };
  const isUnknown = verdict.action === 'create' || verdict.action === 'replace';
  return withOrigin(objectOf(forms, name, attributesOf(forms, fields, schemaFor(instance), unset), isUnknown), origin);
}
