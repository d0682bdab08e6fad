// People quote the middle of an error, without the line that says `Error:`.
import { withoutColours } from '../source/index.js';
import { classifyError } from './errors/classify.js';
import { REFUSALS } from './errors/model.js';
import type { Transcript } from './model.js';

const LONGEST_QUOTATION = 4000;
/** Ordinary sentences have the words of the other causes too. */
const VAGUE_CAUSES = [
  'other',
  'interrupted',
  'step-failed',
  'empty-lookup',
  'timed-out',
  'provisioner-failed',
  'missing-file',
];
const SPEAKS_AS_A_CLOUD = /Status ?(Code)?[=:] ?[45]\d\d|googleapi: Error \d|api error \w|\w{4}Exception: |Code="/;

/** For text that was given as an error, and that shows no sign of Terraform. A script may hold the same words. */
export function readQuotation(text: string): Transcript | undefined {
  if (text.length > LONGEST_QUOTATION) return undefined;
  const summary = withoutColours(text).replace(/^[\s│╷╵>*`]+/gm, '');
  const error = classifyError({ summary, detail: '' });
  const isRefusal = REFUSALS.some((refusal) => refusal === error.cause);
  if (VAGUE_CAUSES.includes(error.cause) || (isRefusal && !SPEAKS_AS_A_CLOUD.test(summary))) return undefined;
  return { unknotTranscript: 1, printouts: [{ errors: [error] }] };
}
