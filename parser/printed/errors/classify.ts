import type { ErrorText, PrintedError } from './model.js';

/** What an error is about, without its message. Cycles are read from the whole text, by `cycle-error/`. */
export function classifyError({ address, place, action }: ErrorText): PrintedError {
  return { cause: 'other', address, place, action };
}
