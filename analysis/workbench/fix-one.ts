import { InputError } from '../../parser/index.js';
import { findFix, type Analysis } from '../diagnosis/index.js';
import { where } from '../formats/index.js';
import type { Fix } from '../refactors/index.js';

/** What a broken file holds is not known, so an edit beside it could break more, and no cycle can be called mended. */
export function checkFixable({ diagnostics, locate }: Analysis): void {
  const error = diagnostics.find(({ severity }) => severity === 'error');
  if (!error) return;
  const place = error.span ? `${where(locate(error.span))}: ` : '';
  throw new InputError(`${place}${error.message} Nothing is rewritten until that is mended.`);
}

/** A fix of any safety, proved. Undefined when there is none with this id. Throws an `InputError` beside an error. */
export function chosenFix(analysis: Analysis, id: string): Fix | undefined {
  checkFixable(analysis);
  return findFix(analysis, id);
}
