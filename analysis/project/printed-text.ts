import { printTranscript, readPrinted, type Printout } from '../../parser/index.js';

const hasOnlyCycles = ({ errors, plan, run }: Printout): boolean =>
  !plan && !run && errors.every(({ cause }) => cause === 'cycle');

/** What is kept of printed text. Undefined where it has no error, plan or step. */
export function transcriptOf(text: string): { readonly text: string; readonly hasOnlyCycles: boolean } | undefined {
  const transcript = readPrinted(text);
  const { printouts } = transcript;
  if (!printouts.length) return undefined;
  return { text: printTranscript(transcript), hasOnlyCycles: printouts.every(hasOnlyCycles) };
}
