// Most instances of a big root are written as before and read what they read before, so their arguments need no evaluation.
import { remembered, type Reference } from '../../parser/index.js';
import { sourceText } from '../editing/index.js';
import { holdsSensitive } from './forms/index.js';
import type { Instance, ModuleInstance } from './model.js';
import { declaredForm } from './references.js';

const READS_FILES = /file\w*\s*\(/;

function isWrittenAlike(old: Instance, current: Instance): boolean {
  const textOf = ({ module, declaration }: Instance): string =>
    sourceText(module.side.configuration.files, declaration.block);
  const text = textOf(current);
  const isPlain = !old.declaration.overridden && !current.declaration.overridden && !READS_FILES.test(text);
  return isPlain && old.module.scope.module?.folder === current.module.scope.module?.folder && textOf(old) === text;
}

function idOfTarget(module: ModuleInstance, { target, output }: Reference): string | undefined {
  const declaration = module.scope.module?.declarations.get(target);
  const form = declaration && declaredForm(module, declaration, output);
  return form && `${form.shape.id} ${holdsSensitive(form)} ${form.shape.typing ?? ''} ${form.shape.hasCollection}`;
}

function readsAlike(old: Instance, current: Instance): boolean {
  return current.declaration.references.every((reference) => {
    if (reference.role !== 'argument') return reference.role !== 'trigger';
    return idOfTarget(old.module, reference) === idOfTarget(current.module, reference);
  });
}

export function isUntouched(old: Instance, current: Instance): boolean {
  if (old.names?.form.shape.id !== current.names?.form.shape.id) return false;
  const isAlike = (): boolean => isWrittenAlike(old, current) && readsAlike(old, current);
  const answers = remembered(current.module.untouched, old.module, () => new Map<string, boolean>());
  return remembered(answers, `${old.declaration.index} ${current.declaration.index}`, isAlike);
}
