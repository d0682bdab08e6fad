// Cuts the lines of one error into its parts.
import { isAddress } from '../addresses.js';
import type { ErrorText } from '../errors/model.js';

const WITH = /^with (.{1,2000}),$/;
const ON = /^on ([^"]{1,500}?) line (\d{1,9})(?:, in (.{1,1000}?))?:?$/;
const SOURCE_LINE = /^(?:\d+:|\(source code not available\))/;
const EXCERPT_LINE = /^(?:\d+:|\(source code not available\)|[├│|]|â”|Γö|Ôö)/;

/** More than any message needs, and little enough to search in. */
const LONGEST_PART = 100_000;

const joined = (lines: readonly string[], between: string): string => lines.join(between).trim().slice(0, LONGEST_PART);

const addressIn = (line = ''): string | undefined => [WITH.exec(line)?.[1] ?? ''].find(isAddress);

/** Further down than the first paragraph, a message may quote anything, so there it takes the line of source too. */
function placeLine(texts: readonly string[], afterSummary: number): number {
  const first = texts[afterSummary] ? afterSummary : afterSummary + 1;
  if (addressIn(texts[first]) || ON.test(texts[first] ?? '')) return first;
  const on = texts.findIndex((text, at) => ON.test(text) && SOURCE_LINE.test(texts[at + 1] ?? ''));
  return addressIn(texts[on - 1]) ? on - 1 : on;
}

/** `lines` are without their box, and the first is what follows `Error: `. */
export function errorTextOf(lines: readonly string[]): ErrorText {
  const texts = lines.map((line) => line.trim());
  const found = texts.findIndex((text, at) => at > 0 && (!text || !!addressIn(text) || ON.test(text)));
  const afterSummary = found < 0 ? texts.length : found;
  const summary = joined(texts.slice(0, afterSummary), ' ');
  const from = placeLine(texts, afterSummary);
  if (from < 0) return { summary, detail: joined(lines.slice(afterSummary), '\n') };

  const address = addressIn(texts[from]);
  // Some pastes have an empty line after each line.
  const skipEmpty = (at: number): number => (texts[at] === '' ? at + 1 : at);
  const onAt = address ? skipEmpty(from + 1) : from;
  const [, file, line, context] = ON.exec(texts[onAt] ?? '') ?? [];
  const excerptAt = file ? onAt + 1 : onAt;
  let end = excerptAt;
  while (file && EXCERPT_LINE.test(texts[skipEmpty(end)] ?? '')) end = skipEmpty(end) + 1;
  return {
    summary,
    detail: joined([...lines.slice(afterSummary, from), ...lines.slice(end)], '\n'),
    address,
    place: file ? { file: file.replaceAll('\\', '/'), line: Number(line) } : undefined,
    context,
    excerpt: lines.slice(excerptAt, end).join('\n').slice(0, LONGEST_PART) || undefined,
  };
}
