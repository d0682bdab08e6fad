// Without a box, only the layout tells the end of a message. The more that it may quote, the more that takes.
import { readHeading } from './heading.js';
import { isFence, readPhrase } from './phrases.js';
import { readInstanceLine } from './progress.js';
import { isOfKnownInstance, type Seen } from './seen.js';
import { isExitNotice, isTerragruntError } from './wrappers.js';

export const OPENING = /^(?:╷ ?)?(?:│ {0,3})?(?:Error: (?=Error: [A-Z]))?(Error|Warning): (?=\S)/;
const PLACE = /^(?:with \S.*,|on \S.* line \d+.*)$/;
const SOURCE_LINE = /^(?:\d{1,9}:|\(source code not available\))/;
const OF_PROVISIONER = /provisioner error|Error running command/;
/** The author of the source, or a program, words the rest of these. */
const FREE_TEXT = /(?:condition|assertion) failed|Invalid value for variable|External Program/;
/** A provider's summary may have many lines before the place. */
const MOST_LINES_TO_PLACE = 60;

export const opensDiagnostic = (text: string): boolean => OPENING.test(text);

export const textAt = (lines: readonly string[], at: number): string => lines[at]?.trimStart() ?? '';

const innerAt = (lines: readonly string[], at: number): string => textAt(lines, at).replace(/^│\s*/, '').slice(0, 2000);

const filledAfter = (lines: readonly string[], at: number): string => innerAt(lines, at + 1) || innerAt(lines, at + 2);

export const hasPlace = (lines: readonly string[], at: number): boolean => PLACE.test(filledAfter(lines, at));

/** Whether it goes on as hardly any value does: with a line of source, or with an instance that the log has shown. */
function hasWholePlace(lines: readonly string[], at: number, seen: Seen): boolean {
  for (let next = at + 1; next < at + MOST_LINES_TO_PLACE && !OPENING.test(textAt(lines, next)); next++) {
    const text = innerAt(lines, next);
    if (!PLACE.test(text)) continue;
    if (text.startsWith('on ') && SOURCE_LINE.test(filledAfter(lines, next))) return true;
    if (seen.addresses.has(text.slice('with '.length, -1))) return true;
  }
  return false;
}

export interface Message {
  readonly from: number;
  readonly hasPlace: boolean;
  readonly quotesOutput: boolean;
  /** Any line may stand in it, and nothing before it tells which. */
  readonly isFreeText: boolean;
  /** It is whole and may quote a value, so an error after it would be whole too, and no cycle. */
  readonly isWary: boolean;
}

export function messageAt(lines: readonly string[], from: number, seen: Seen): Message {
  const first = textAt(lines, from);
  const quotesOutput = OF_PROVISIONER.test(first) || FREE_TEXT.test(first);
  const isFreeText = FREE_TEXT.test(first) || (quotesOutput && !seen.output.size);
  const isWary = (quotesOutput || !!seen.hasSteps) && hasWholePlace(lines, from, seen);
  return { from, hasPlace: hasPlace(lines, from), quotesOutput, isFreeText, isWary };
}

export function opensNext(lines: readonly string[], at: number, message: Message, seen: Seen): boolean {
  const text = textAt(lines, at);
  if (!OPENING.test(text)) return false;
  const isAfterGap = !innerAt(lines, at - 1);
  if (hasPlace(lines, at)) return !message.isWary || hasWholePlace(lines, at, seen);
  if (message.isWary && text.includes('Error: Cycle:')) return false;
  if (message.isFreeText) return isAfterGap && message.isWary && hasWholePlace(lines, at, seen);
  return isAfterGap || opensDiagnostic(textAt(lines, at - 1)) || at === message.from + 1;
}

export function endsMessage(text: string, isAfterGap: boolean, message: Message, seen: Seen): boolean {
  if (isFence(text) || isExitNotice(text) || /^(?:╷|─{20}|\{"@level")/.test(text)) return true;
  const mayEnd = !message.quotesOutput && (isAfterGap || !message.hasPlace);
  // The plan has named all that its run does, and another plan would begin with words of its own.
  const mayBeNew = mayEnd && !(message.isWary && seen.hasChanges);
  if (readInstanceLine(text)) return mayBeNew || isOfKnownInstance(text, seen);
  if (mayBeNew && readHeading(text)) return true;
  if (mayEnd && (isTerragruntError(text) || /^(?:Changes to )?Outputs:$/.test(text))) return true;
  const said = readPhrase(text);
  // A message may advise a command, but not after a prompt.
  if (said?.kind === 'command') return !/^(?:terra|tofu)/.test(text);
  if (said?.kind === 'plan' || said?.kind === 'version') return isAfterGap || !message.isFreeText;
  return !!said && !message.isFreeText;
}
