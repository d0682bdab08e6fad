import { doubtOf, NULL, type Doubt, type Value } from '../evaluate/index.js';
import { effectOfChange, isNeverUpdated, isReplacing, schemaOf } from '../knowledge/index.js';
import { withoutIgnored } from './ignore-changes.js';
import { declaredOf, nodeIdOf } from './instances.js';
import type { Instance, Run } from './model.js';

/**
 * The arguments of a resource that is chosen for an update. Which one is edited is not known, so each may get a new
 * value, unless that would replace the resource or is ignored.
 */
export function withAnyEdited(
  run: Run,
  instance: Instance,
  fields: ReadonlyMap<string, Value>,
): ReadonlyMap<string, Value> {
  const { schemas } = run.given.runtime;
  const declared = declaredOf(instance);
  const schema = schemaOf(schemas, declared);
  const cause = { kind: 'chosen', id: nodeIdOf(instance), action: 'update', isPartial: false } as const;
  const newValue: Doubt = { kind: 'fresh', cause, isCoarse: true };
  const mayBeAdded = [...(schema ?? [])].filter(([, field]) => field.optional && !field.computed).map(([name]) => name);
  const names = [...fields.keys(), ...mayBeAdded];
  const editable = isNeverUpdated(schemas, declared)
    ? names
    : names.filter((name) => !isReplacing(effectOfChange(schemas, declared, [name])));
  const edited = withoutIgnored(instance.declaration.block, schema, new Map(editable.map((name) => [name, newValue])));
  const result = new Map(fields);
  for (const [name, value] of edited) {
    const isInDoubtAnyway = !!doubtOf(fields.get(name) ?? NULL);
    if (doubtOf(value) && !isInDoubtAnyway) result.set(name, value);
  }
  return result;
}
