// What the arguments that get a new value do to a resource, down to those inside its blocks.
import { doubtOf, fieldsOf, itemsOf, qualified, type Doubt, type Value } from '../evaluate/index.js';
import { effectOfChange, type ChangeEffect } from '../knowledge/index.js';
import { declaredOf } from './instances.js';
import type { Instance, Run } from './model.js';

export interface ArgumentEffect {
  /** After its enclosing blocks: `boot_disk.source`. */
  readonly argument: string;
  readonly doubt: Doubt;
  /** Undefined where only the provider knows. */
  readonly effect: ChangeEffect | undefined;
}

/** A value that keeps little of what changes may itself stay the same. */
export function doubtOfChange(value: Value): Doubt | undefined {
  const doubt = doubtOf(value);
  return doubt?.isCoarse ? qualified(doubt, 'may-be-the-same') : doubt;
}

/** One for the value at the path, or for each part of it where the parts differ in their effect. */
export function effectsOfValue(run: Run, instance: Instance, path: readonly string[], value: Value): ArgumentEffect[] {
  const doubt = doubtOfChange(value);
  if (!doubt) return [];
  const argument = path.join('.');
  const effect = effectOfChange(run.given.runtime.schemas, declaredOf(instance), path);
  if (effect !== 'by-member') return [{ argument, doubt, effect }];
  if (value.kind === 'list') return itemsOf(value).flatMap((item) => effectsOfValue(run, instance, path, item));
  if (value.kind !== 'mapping' || value.rest) return [{ argument, doubt, effect: undefined }];
  return [...fieldsOf(value)].flatMap(([name, member]) => effectsOfValue(run, instance, [...path, name], member));
}

/** Whether a replacement through this argument is not certain. One that follows from such a replacement is not either. */
export function isOnlyLikely({ effect, doubt: { kind, cause } }: ArgumentEffect): boolean {
  if (cause.kind === 'changes' && cause.likely === 'replace') return true;
  return effect === 'replace-if-unknown' && kind !== 'unknown';
}
