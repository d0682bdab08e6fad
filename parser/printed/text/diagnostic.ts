// Finds where an error or a warning ends, in a box or without one.
import { parseCycleErrors } from '../../cycle-error/index.js';
import type { Reading, Statement } from '../statement.js';
import { errorTextOf } from './error-parts.js';
import { endsMessage, hasPlace, messageAt, OPENING, opensNext, textAt } from './message-end.js';
import { withoutMarkup } from './phrases.js';
import { readInstanceLine } from './progress.js';
import { beginningOf, type Seen } from './seen.js';
import { followsFromDependency, isConsequence, isExitNotice, isTerragruntError } from './wrappers.js';

/** People often start to copy after `Error: `. */
const BARE_SUMMARY =
  /^(?:│ )?(?=Invalid (?:count|for_each) argument$|Provider produced inconsistent (?:final plan|result after apply)$|Cyclic dependency in move statements$)/;
/** How many lines without a bar a terminal may have made of one line in a box. */
const MOST_BROKEN_LINES = 8;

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

/** Such as a key in YAML: indented, in the middle of a paragraph, and with no place. */
function isPartOfOther(lines: readonly string[], at: number): boolean {
  return /^\s+Error/.test(lines[at] ?? '') && /^\s*[\w-]+:/.test(lines[at - 1] ?? '') && !hasPlace(lines, at);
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
  const message = messageAt(lines, from, seen);
  const hasCorner = (textAt(lines, from - 1) || textAt(lines, from - 2)).endsWith('╷');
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
    if (!isBoxed && !isQuoted && endsMessage(text, !lines[at - 1], message, seen)) break;
    if (complaints.has(at) && (!complaints.has(from) || isConsequence(text) || isTerragruntError(text))) break;
    if (text || !isBoxed) own.push(inner);
  }
  return { statements: diagnosticStatements(severity, own), next: at };
}
