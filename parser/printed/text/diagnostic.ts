// Finds where an error or a warning ends, in a box or without one.
import { parseCycleErrors } from '../../cycle-error/index.js';
import type { Reading, Statement } from '../statement.js';
import { errorTextOf } from './error-parts.js';
import { readHeading } from './heading.js';
import { isFence, readPhrase, withoutMarkup } from './phrases.js';
import { readInstanceLine } from './progress.js';
import { isExitNotice, isTerragruntError } from './wrappers.js';

/** What the lines before an error have shown. */
export interface Seen {
  readonly addresses: Set<string>;
  /** The lines that provisioners printed. The error of one that fails says them again. */
  readonly output: Set<string>;
}

const OPENING = /^(?:╷ ?)?(?:│ {0,3})?(?:Error: (?=Error: [A-Z]))?(Error|Warning): (?=\S)/;
const PLACE = /^(?:│ )?\s*(?:with \S.*,|on \S.* line \d+.*)$/;
const QUOTES_OUTPUT = /provisioner error|Error running command|External Program/;
/** How many lines without a bar a terminal may have made of one line in a box. */
const MOST_BROKEN_LINES = 8;

export const opensDiagnostic = (text: string): boolean => OPENING.test(text);

export function cyclesIn(lines: readonly string[]): Statement[] {
  return parseCycleErrors(lines.join('\n')).map((members) => ({ kind: 'cycle', members }));
}

export function diagnosticStatements(severity: string, lines: readonly string[]): Statement[] {
  const [summary = ''] = lines;
  if (severity !== 'Error')
    return /^(?:Resource targeting is in effect|Applied changes may be incomplete)/.test(summary)
      ? [{ kind: 'targeted' }]
      : [];
  const cycles = summary.startsWith('Cycle:') ? cyclesIn([`Error: ${summary}`, ...lines.slice(1)]) : [];
  return cycles.length ? cycles : [{ kind: 'error', error: errorTextOf(lines) }];
}

function textAt(lines: readonly string[], at: number): string {
  return lines[at]?.trimStart() ?? '';
}

/** Without a box, only the layout tells the next error from a line of this one's message. */
function opensNext(lines: readonly string[], at: number, isAfterSummary: boolean, isWary: boolean): boolean {
  if (!OPENING.test(textAt(lines, at))) return false;
  const isEmpty = (index: number): boolean => /^│?$/.test(textAt(lines, index));
  const hasPlace = PLACE.test(textAt(lines, isEmpty(at + 1) ? at + 2 : at + 1).slice(0, 2000));
  return hasPlace || (!isWary && (isAfterSummary || isEmpty(at - 1)));
}

function startsOther(text: string, isAfterGap: boolean, isWary: boolean, seen: Seen): boolean {
  if (isFence(text) || isExitNotice(text) || /^(?:╷|─{20}|\{"@level")/.test(text)) return true;
  const about = readInstanceLine(text);
  if (about) return about.kind !== 'output' && (seen.addresses.has(about.address) || (isAfterGap && !isWary));
  if (!isWary && isAfterGap && (!!readHeading(text) || isTerragruntError(text) || text === 'Outputs:')) return true;
  // A message may advise a command, but not after a prompt.
  const said = readPhrase(text);
  return !!said && (said.kind !== 'command' || !/^(?:terra|tofu)/.test(text));
}

function barFollows(lines: readonly string[], at: number): boolean {
  for (let next = at + 1; next <= at + MOST_BROKEN_LINES; next++) {
    const text = textAt(lines, next);
    if (text.startsWith('╷') || OPENING.test(text)) return false;
    if (/^[│╵]/.test(text)) return true;
  }
  return false;
}

export function readDiagnostic(
  lines: readonly string[],
  from: number,
  seen: Seen,
  complaints: ReadonlySet<number>,
): Reading | undefined {
  const first = withoutMarkup(textAt(lines, from));
  const [opening, severity] = OPENING.exec(first) ?? [];
  if (!opening || !severity) return undefined;
  if (isExitNotice(first.slice(opening.length)) && !opening.includes('│')) return { statements: [], next: from + 1 };

  const own = [first.slice(opening.length)];
  const hasCorner = textAt(lines, from - 1).endsWith('╷');
  const isWary = QUOTES_OUTPUT.test(first);
  const margin = new RegExp(`^ {0,${(lines[from] ?? '').search(/\S/)}}`);
  let isBoxed = opening.includes('│');
  let at = from + 1;
  for (; at < lines.length; at++) {
    const text = textAt(lines, at);
    if (text.startsWith('╵')) break;
    const hasBar = text.startsWith('│') && (isBoxed || at === from + 1);
    const inner = hasBar ? text.replace(/^│ ?/, '') : (lines[at] ?? '').replace(margin, '');
    const isRepeat = isWary && seen.output.has(inner.trim());
    if (!isRepeat && !(hasCorner && hasBar) && opensNext(lines, at, at === from + 1, isWary)) break;
    isBoxed ||= hasBar;
    if (isBoxed && !hasBar) {
      if (text.startsWith('╷') || !barFollows(lines, at)) break;
      // Standard output may come between the lines of a box.
      if (readInstanceLine(text)) break;
      if (text) own.push(inner);
      continue;
    }
    if (!isBoxed && !isRepeat && startsOther(text, !lines[at - 1], isWary, seen)) break;
    if (complaints.has(at) && !complaints.has(from)) break;
    own.push(inner);
  }
  return { statements: diagnosticStatements(severity, own), next: at };
}
