// Finds where an error or a warning ends, in a box or without one.
import { parseCycleErrors } from '../../cycle-error/index.js';
import type { Reading, Statement } from '../statement.js';
import { errorTextOf } from './error-parts.js';
import { readHeading } from './heading.js';
import { isFence, readPhrase, withoutMarkup } from './phrases.js';
import { readInstanceLine } from './progress.js';
import { followsFromDependency, isConsequence, isExitNotice, isTerragruntError } from './wrappers.js';

/** What the lines before an error have shown. */
export interface Seen {
  readonly addresses: Set<string>;
  /** How each line began that a provisioner printed. The error of one that fails says them again, wrapped. */
  readonly output: Set<string>;
}

export const beginningOf = (text: string): string => text.slice(0, 200).replace(/\W+/g, '').slice(0, 24);

const OPENING = /^(?:╷ ?)?(?:│ {0,3})?(?:Error: (?=Error: [A-Z]))?(Error|Warning): (?=\S)/;
/** People often start to copy after `Error: `. */
const BARE_SUMMARY =
  /^(?:│ )?(?=Invalid (?:count|for_each) argument$|Provider produced inconsistent (?:final plan|result after apply)$|Cyclic dependency in move statements$)/;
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
  if (severity !== 'Error') {
    const isTargeted = /^(?:Resource targeting is in effect|Applied changes may be incomplete)/.test(summary);
    return isTargeted ? [{ kind: 'targeted' }] : [];
  }
  const error = errorTextOf(lines);
  // Terraform 0.11 listed a cycle below a summary of the whole command.
  const isCycle = summary.startsWith('Cycle:') || (!error.place && lines.some((line) => /^\s*\* Cycle:/.test(line)));
  const cycles = isCycle ? cyclesIn([`Error: ${summary}`, ...lines.slice(1)]) : [];
  return cycles.length ? cycles : [{ kind: 'error', error, isLastResort: followsFromDependency(error) }];
}

const textAt = (lines: readonly string[], at: number): string => lines[at]?.trimStart() ?? '';

const isEmpty = (lines: readonly string[], at: number): boolean => /^│?$/.test(textAt(lines, at));

function hasPlace(lines: readonly string[], at: number): boolean {
  return PLACE.test(textAt(lines, isEmpty(lines, at + 1) ? at + 2 : at + 1).slice(0, 2000));
}

/** Such as a key in YAML: indented, in the middle of a paragraph, and with no place. */
function isPartOfOther(lines: readonly string[], at: number): boolean {
  return /^\s+Error/.test(lines[at] ?? '') && /^\s*[\w-]+:/.test(lines[at - 1] ?? '') && !hasPlace(lines, at);
}

/** Without a box, only the layout tells the end of a message. The more that it may quote, the more that takes. */
interface Message {
  readonly from: number;
  readonly hasPlace: boolean;
  readonly quotesOutput: boolean;
}

function opensNext(lines: readonly string[], at: number, { from, quotesOutput }: Message, seen: Seen): boolean {
  if (!OPENING.test(textAt(lines, at))) return false;
  if (hasPlace(lines, at)) return true;
  if (quotesOutput && !seen.output.size) return false;
  return isEmpty(lines, at - 1) || opensDiagnostic(textAt(lines, at - 1)) || at === from + 1;
}

function startsOther(text: string, isAfterGap: boolean, { hasPlace, quotesOutput }: Message, seen: Seen): boolean {
  if (isFence(text) || isExitNotice(text) || /^(?:╷|─{20}|\{"@level")/.test(text)) return true;
  const mayEnd = !quotesOutput && (isAfterGap || !hasPlace);
  const about = readInstanceLine(text);
  if (about) return mayEnd || (about.kind !== 'output' && seen.addresses.has(about.address));
  if (mayEnd && (!!readHeading(text) || isTerragruntError(text) || /^(?:Changes to )?Outputs:$/.test(text)))
    return true;
  const said = readPhrase(text);
  // A message may advise a command, but not after a prompt.
  if (said?.kind === 'command') return !/^(?:terra|tofu)/.test(text);
  return !!said && (!quotesOutput || seen.output.size > 0);
}

function barFollows(lines: readonly string[], at: number): boolean {
  for (let next = at; next <= at + MOST_BROKEN_LINES; next++) {
    const text = textAt(lines, next);
    if (text.startsWith('╷') || OPENING.test(text) || readInstanceLine(text)) return false;
    if (/^[│╵]/.test(text)) return true;
  }
  return false;
}

/** `complaints` are the lines that Terragrunt logged as its own errors. */
export function readDiagnostic(
  lines: readonly string[],
  from: number,
  seen: Seen,
  complaints: ReadonlySet<number>,
): Reading | undefined {
  const first = withoutMarkup(textAt(lines, from));
  const [opening, severity = 'Error'] = OPENING.exec(first) ?? BARE_SUMMARY.exec(first) ?? [];
  if (opening === undefined || isPartOfOther(lines, from)) return undefined;
  let isBoxed = opening.includes('│');
  if (!isBoxed && isExitNotice(first.slice(opening.length))) return { statements: [], next: from + 1 };

  const own = [first.slice(opening.length).replace(/^([^`]*)`{1,3}$/, '$1')];
  const message: Message = { from, hasPlace: hasPlace(lines, from), quotesOutput: QUOTES_OUTPUT.test(first) };
  const hasCorner = textAt(lines, from - 1).endsWith('╷');
  const margin = (lines[from] ?? '').search(/\S/);
  let at = from + 1;
  for (; at < lines.length; at++) {
    const [line, text] = [lines[at] ?? '', textAt(lines, at)];
    if (text.startsWith('╵')) break;
    const hasBar = text.startsWith('│') && (isBoxed || at === from + 1);
    const inner = hasBar ? text.replace(/^│ ?/, '') : line.slice(Math.min(margin, line.length - text.length));
    const isQuoted = (hasCorner && hasBar) || (message.quotesOutput && seen.output.has(beginningOf(inner)));
    if (!isQuoted && opensNext(lines, at, message, seen)) break;
    isBoxed ||= hasBar;
    if (isBoxed && !hasBar && !barFollows(lines, at)) break;
    if (!isBoxed && !isQuoted && startsOther(text, !lines[at - 1], message, seen)) break;
    if (complaints.has(at) && (!complaints.has(from) || isConsequence(text) || isTerragruntError(text))) break;
    if (text || !isBoxed) own.push(inner);
  }
  return { statements: diagnosticStatements(severity, own), next: at };
}
