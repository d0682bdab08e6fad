import {
  checkSize,
  InputError,
  inputKind,
  printTranscript,
  readPrinted,
  readQuotation,
  TRANSCRIPT_FILE,
  type Files,
  type Printout,
} from '../../parser/index.js';

const hasOnlyCycles = ({ errors, plan, run }: Printout): boolean =>
  !plan && !run && errors.every(({ cause }) => cause === 'cycle');

/** What is kept of printed text. Undefined where it has no error, plan or step. */
export function transcriptOf(text: string): { readonly text: string; readonly hasOnlyCycles: boolean } | undefined {
  const read = readPrinted(text);
  const transcript = read.printouts.length ? read : inputKind(text) === 'other' ? readQuotation(text) : undefined;
  return transcript && { text: printTranscript(transcript), hasOnlyCycles: transcript.printouts.every(hasOnlyCycles) };
}

function requireTranscript(name: string, text: string): string {
  checkSize(1, text.length);
  const kind = inputKind(text);
  if (kind === 'transcript') return text;
  if (kind === 'plan-json' || text.startsWith('PK\x03\x04'))
    throw new InputError(`${name} is a plan, not printed text. Check it by itself.`);
  const kept = transcriptOf(text)?.text;
  if (kept !== undefined) return kept;
  if (kind === 'binary') throw new InputError(`${name} is binary, or UTF-16 without a byte order mark.`);
  throw new InputError(
    `${name} holds no error, plan or apply that Terraform printed. Save both of its streams, with \`> FILE 2>&1\`.`,
  );
}

/** The files that stand for texts which were given as printed, each under a name for messages. */
export function transcriptFiles(texts: readonly (readonly [name: string, text: string])[]): Files {
  const pathAt = (i: number): string => (i ? TRANSCRIPT_FILE.replace('.', `-${i + 1}.`) : TRANSCRIPT_FILE);
  return new Map(texts.map(([name, text], i) => [pathAt(i), requireTranscript(name, text)]));
}
