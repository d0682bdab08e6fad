import { stepKey, type Block } from '../../parser/index.js';
import type { Schema } from '../knowledge/index.js';
import { ignoredReferences, isDottedMapKey } from '../predict/index.js';
import { listOf, literal, mapOf, memberOf, type Fields, type Form, type Forms } from './forms/index.js';

type Path = readonly (string | number | undefined)[];

function keepStored(forms: Forms, old: Form | undefined, current: Form | undefined, path: Path): Form | undefined {
  const [key, ...rest] = path;
  if (key === undefined) return old;
  const member = old && memberOf(forms, old, literal(forms, key));
  const stored = member?.shape.fails ? undefined : member;
  const content = current?.shape.content ?? { kind: 'map', fields: new Map<string, Form>() };
  const isOldListed = !old || old.shape.content.kind === content.kind;
  if (current && content.kind === 'list' && isOldListed) {
    const items = content.items.map((item, i) => (i === key && keepStored(forms, stored, item, rest)) || item);
    return { ...current, shape: listOf(forms, items, content.isSet).shape };
  }
  if (content.kind !== 'map' || !isOldListed) return current;
  const fields = new Map(content.fields);
  const kept = keepStored(forms, stored, fields.get(String(key)), rest);
  if (kept) fields.set(String(key), kept);
  else fields.delete(String(key));
  const whole = mapOf(forms, fields);
  return current ? { ...current, shape: whole.shape } : kept && whole;
}

/** The arguments, with everything that `ignore_changes` covers left as the old revision had it. */
export function withoutIgnored(
  forms: Forms,
  block: Block,
  schema: Schema | undefined,
  old: Fields,
  current: Fields,
): Fields {
  const references = ignoredReferences(block);
  if (references === 'all') return old;
  if (!references.length) return current;
  const fields = new Map(current);
  for (const { root, steps } of references.filter((each) => !isDottedMapKey(schema, each))) {
    const kept = keepStored(forms, old.get(root), fields.get(root), steps.map(stepKey));
    if (kept) fields.set(root, kept);
    else fields.delete(root);
  }
  return fields;
}
