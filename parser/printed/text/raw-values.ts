// Values that Terraform prints as they are, with no quotes or indentation around their later lines.
import { isFence, readPhrase } from './phrases.js';
import { readInstanceLine } from './progress.js';
import { isOfKnownInstance, type Seen } from './seen.js';

const ID = /(?:\.\.\.| after [\dhms.]{1,20}) \[\w{1,40}=/;
const MOST_LINES = 1000;
/** Where the first line looks whole, and only has a bracket too many. */
const MOST_LINES_IF_CLOSED = 20;

const DEEPEST = 8;

const depthOf = (text: string): number => text.split('[').length - text.split(']').length;

const isOwnLine = (text: string, seen: Seen): boolean => text.startsWith('╷') || isOfKnownInstance(text, seen);

function endOfParagraph(lines: readonly string[], from: number, seen: Seen): number {
  let next = from;
  for (; lines[next]; next++) {
    const text = lines[next]?.trimStart() ?? '';
    if (isOwnLine(text, seen) || isFence(text) || readPhrase(text)?.kind === 'command') break;
  }
  return next;
}

/** The line after the `[id=…]` of the step at `lines[at]`. */
export function afterId(lines: readonly string[], at: number, seen: Seen): number {
  const first = lines[at] ?? '';
  const start = first.search(ID);
  let depth = start < 0 ? 0 : depthOf(first.slice(start));
  const isClosed = first.endsWith(']');
  if (start < 0 || (isClosed && depth <= 0)) return at + 1;
  const most = Math.min(lines.length, at + (isClosed ? MOST_LINES_IF_CLOSED : MOST_LINES));
  for (let next = at + 1; next < most; next++) {
    const text = lines[next]?.trimStart() ?? '';
    if (isOwnLine(text, seen)) break;
    // Where another step lacks its bracket too, it is the log that cuts lines short.
    if (!text.endsWith(']') && ID.test(text)) break;
    depth += depthOf(text);
    // Each line that opens one more would search these same lines again.
    if (depth > DEEPEST) break;
    if (depth <= 0 && text.endsWith(']')) return next + 1;
  }
  const isCutShort = isClosed || first.includes(']', start) || readInstanceLine(lines[at + 1]?.trimStart() ?? '');
  return isCutShort ? at + 1 : endOfParagraph(lines, at + 1, seen);
}

/** Before 0.14, a string had no quotes. */
const RAW_OUTPUT = /^[\w-]{1,200} = (?!["<]|(?:true|false|null|[-\d.]+|\[\]?|\{\}?|to\w+\(.*)$)/;

/** The line after the output at `lines[at]`, if that is such a string. */
export function afterRawOutput(lines: readonly string[], at: number, seen: Seen): number | undefined {
  const isRaw = seen.isAmongOutputs && RAW_OUTPUT.test(lines[at]?.trimStart() ?? '');
  return isRaw ? endOfParagraph(lines, at + 1, seen) : undefined;
}
