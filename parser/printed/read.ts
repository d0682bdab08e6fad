import { parseCycleErrors } from '../cycle-error/index.js';
import type { Transcript } from './model.js';

/** Values are dropped while it reads. Text with no error, plan or step gives no printout. */
export function readPrinted(text: string): Transcript {
  const errors = parseCycleErrors(text).map((members) => ({ cause: 'cycle' as const, members }));
  return { unknotTranscript: 1, printouts: errors.length ? [{ errors }] : [] };
}
