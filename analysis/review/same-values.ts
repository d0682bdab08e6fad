// What a plan does to an object although the source gives its arguments the same values.
import { lifecycleOf } from '../editing/index.js';
import { ignoredReferences } from '../predict/index.js';
import type { Verdict } from './change.js';
import { editAt } from './existence.js';
import { holdsSensitive, isRetyped, symbol, type Fields, type Form } from './forms/index.js';
import type { Instance } from './model.js';
import { schemaFor } from './objects.js';
import { differencesIn, spanOfArgument, verdictOnArguments } from './verdicts.js';

function ignores({ declaration }: Instance, name: string): boolean {
  const references = ignoredReferences(declaration.block);
  return references === 'all' || references.some(({ root }) => root === name);
}

/** As if the state had anything at all in these arguments. */
function verdictOnDoubted(instance: Instance, doubted: readonly [string, Form][]): Verdict | undefined {
  if (!doubted.length) return undefined;
  const anything = symbol(instance.module.side.forms, 'anything', 'stored');
  const stored = new Map(doubted.map(([name]) => [name, anything]));
  return verdictOnArguments(instance, differencesIn(instance, stored, new Map(doubted)));
}

/** While an argument was ignored, the clock or a lookup may have left the state behind. */
export function verdictOnUnignored(old: Instance, instance: Instance, fields: Fields): Verdict | undefined {
  const freed = [...fields].filter(
    ([name, { shape }]) => (shape.isOfTheRun || shape.readsObjects) && ignores(old, name) && !ignores(instance, name),
  );
  const verdict = verdictOnDoubted(instance, freed);
  if (!verdict) return undefined;
  const cause = editAt(instance, lifecycleOf(instance.declaration.block)?.attributes.get('ignore_changes'));
  return { ...verdict, reason: 'unignored', cause };
}

export function verdictOnTypes(instance: Instance, old: Fields, current: Fields): Verdict | undefined {
  const retyped = [...current].filter(([name, form]) => {
    const before = old.get(name);
    const takesAnyType = schemaFor(instance)?.get(name)?.type.kind === 'dynamic';
    return takesAnyType && before?.shape.id === form.shape.id && isRetyped(before, form);
  });
  const verdict = verdictOnDoubted(instance, retyped);
  return verdict && { ...verdict, reason: 'type' };
}

/** What comes from an object is left out, since its provider may have marked it all along. */
export function verdictOnSensitivity(instance: Instance, old: Fields, current: Fields): Verdict | undefined {
  if (instance.declaration.kind !== 'resource') return undefined;
  const names = [...current].flatMap(([name, form]) => {
    const before = old.get(name);
    if (before?.shape.id !== form.shape.id || form.shape.readsObjects) return [];
    const field = schemaFor(instance)?.get(name);
    return holdsSensitive(before) === holdsSensitive(form) || field?.sensitive || field?.writeOnly ? [] : name;
  });
  if (!names.length) return undefined;
  const cause = editAt(instance, spanOfArgument(instance, names[0]));
  return { action: 'may-change', reason: 'sensitivity', arguments: names, cause };
}
