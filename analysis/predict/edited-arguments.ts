import { doubtOf, NULL, type Doubt, type Value } from '../evaluate/index.js';
import { effectOfChange, type Schema } from '../knowledge/index.js';
import { withoutIgnored } from './ignore-changes.js';
import { nodeIdOf } from './instances.js';
import type { Instance } from './model.js';

/** Whether each argument that the type takes replaces it. */
export function isNeverUpdated(type: string, schema: Schema | undefined): boolean {
  const settable = [...(schema ?? [])].filter(([, field]) => field.required || field.optional);
  return settable.length > 0 && settable.every(([name]) => effectOfChange(type, name) === 'replace');
}

/**
 * The arguments of a resource that is chosen for an update. Which one is edited is not known, so each may get a new
 * value, unless that would replace the resource or is ignored.
 */
export function withAnyEdited(
  instance: Instance,
  schema: Schema | undefined,
  fields: ReadonlyMap<string, Value>,
): ReadonlyMap<string, Value> {
  const { type, block } = instance.declaration;
  const cause = { kind: 'chosen', id: nodeIdOf(instance), action: 'update', isPartial: false } as const;
  const newValue: Doubt = { kind: 'fresh', cause, isCoarse: true };
  const mayBeAdded = [...(schema ?? [])].filter(([, field]) => field.optional && !field.computed).map(([name]) => name);
  const names = [...fields.keys(), ...mayBeAdded];
  const editable = isNeverUpdated(type, schema)
    ? names
    : names.filter((name) => effectOfChange(type, name) !== 'replace');
  const edited = withoutIgnored(block, schema, new Map(editable.map((name) => [name, newValue])));
  const result = new Map(fields);
  for (const [name, value] of edited) {
    const isInDoubtAnyway = !!doubtOf(fields.get(name) ?? NULL);
    if (doubtOf(value) && !isInDoubtAnyway) result.set(name, value);
  }
  return result;
}
