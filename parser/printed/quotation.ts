// People quote the middle of an error, without the line that says `Error:`. Old releases did not print that line.
import { withoutColours } from '../source/index.js';
import { classifyError } from './errors/classify.js';
import { isRefusal, type PrintedError } from './errors/model.js';
import { ADDRESS } from './errors/names.js';
import type { Transcript } from './model.js';

const LONGEST_QUOTATION = 4000;
/** Ordinary sentences have the words of these causes too. */
const VAGUE_CAUSES = ['other', 'step-failed', 'empty-lookup', 'timed-out', 'provisioner-failed', 'missing-file'];
const SPEAKS_AS_A_CLOUD = /Status ?(Code)?[=:] ?[45]\d\d|googleapi: Error \d|api error \w|\w{4}Exception: |Code="/;
const OLD_LIST = /\d+ error\(s\) occurred:[^]*/;
const OLD_ITEM = new RegExp(String.raw`^\s*${ADDRESS}: Error \w`);

function isPlain({ cause }: PrintedError, summary: string): boolean {
  return !VAGUE_CAUSES.includes(cause) && (!isRefusal(cause) || SPEAKS_AS_A_CLOUD.test(summary));
}

/** For text that was given as an error, and that shows no other sign of Terraform. A script may hold the same words. */
export function readQuotation(text: string): Transcript | undefined {
  if (text.length > LONGEST_QUOTATION) return undefined;
  const plain = withoutColours(text);
  const list = OLD_ITEM.test(plain) ? `1 error(s) occurred: * ${plain}` : OLD_LIST.exec(plain)?.[0];
  const summary = list ?? plain.replace(/^[\s│╷╵>*`]+/gm, '');
  const error = classifyError({ summary, detail: '' });
  return list || isPlain(error, summary) ? { unknotTranscript: 1, printouts: [{ errors: [error] }] } : undefined;
}
