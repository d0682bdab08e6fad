import { asReference, stepKey, textOf, type Block, type NameReference } from '../../parser/index.js';
import { fieldsOf, itemsOf, list, mapFields, mapping, OPAQUE, restOf, type Value } from '../evaluate/index.js';
import { fieldAt, type Schema } from '../knowledge/index.js';
import { lifecycleOf } from '../editing/index.js';

type Path = readonly (string | number | undefined)[];

/** Terraform accepts `tags.Name` for a map's key, and then ignores nothing. Only `tags["Name"]` works. */
export function isDottedMapKey(schema: Schema | undefined, { root, steps }: NameReference): boolean {
  const names = steps.slice(0, -1).flatMap((step) => (step.kind === 'attribute' ? [step.name] : []));
  const followsName = steps.length === 1 || steps.at(-2)?.kind === 'attribute';
  return followsName && steps.at(-1)?.kind === 'attribute' && fieldAt(schema, [root, ...names])?.type.kind === 'map';
}

export function ignoredReferences(block: Block): readonly NameReference[] | 'all' {
  const written = lifecycleOf(block)?.attributes.get('ignore_changes')?.value;
  if (written?.kind !== 'tuple') return asReference(written)?.root === 'all' ? 'all' : [];
  return written.items.some((item) => textOf(item) === '*')
    ? 'all'
    : written.items.flatMap((item) => asReference(item) ?? []);
}

/** Whether `ignore_changes` names any part of the argument. */
export function isIgnored(block: Block, argument: string): boolean {
  const references = ignoredReferences(block);
  return references === 'all' || references.some(({ root }) => root === argument);
}

function keepStored(value: Value, [key, ...rest]: Path): Value {
  if (key === undefined) return OPAQUE;
  const keep = (member: Value, at: string | number): Value => (at === key ? keepStored(member, rest) : member);
  if (value.kind === 'list') return list(itemsOf(value).map(keep), value.form);
  return value.kind === 'mapping' ? mapping(mapFields(fieldsOf(value), keep), value.form, restOf(value)) : value;
}

/** The arguments with everything that `ignore_changes` covers left as the state has it. */
export function withoutIgnored(
  block: Block,
  schema: Schema | undefined,
  fields: ReadonlyMap<string, Value>,
): ReadonlyMap<string, Value> {
  const references = ignoredReferences(block);
  if (references === 'all') return mapFields(fields, () => OPAQUE);
  if (!references.length) return fields;
  const kept = new Map(fields);
  for (const reference of references.filter((each) => !isDottedMapKey(schema, each))) {
    const value = kept.get(reference.root);
    if (value) kept.set(reference.root, keepStored(value, reference.steps.map(stepKey)));
  }
  return kept;
}
