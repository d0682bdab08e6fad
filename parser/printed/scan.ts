// From lines to statements. Whatever holds values is passed over as a whole, so that no line of it is read by itself.
import { readJson } from './json-lines.js';
import { timeAt, type Stream } from './log/streams.js';
import type { Reading, Statement } from './statement.js';
import { readChange } from './text/change.js';
import { cyclesIn, readDiagnostic } from './text/diagnostic.js';
import { readHeading } from './text/heading.js';
import { opensDiagnostic } from './text/message-end.js';
import { readOldPlan } from './text/old-plan.js';
import { readPhrase, withoutMarkup } from './text/phrases.js';
import { heredocEnd, heredocOpenedBy, planLineOf } from './text/plan-line.js';
import { readInstanceLine } from './text/progress.js';
import { afterId, afterRawOutput } from './text/raw-values.js';
import { beginningOf, remember, type Seen } from './text/seen.js';
import { readTerragruntError } from './text/wrappers.js';

/** What stands this far in is part of a value, in a text that starts in the middle of one. */
const VALUE_COLUMN = 8;
/** Or a comment, or a string. A heading in Markdown is none of these. */
const ASSIGNMENT = /^(?:"[^"]{0,500}"|[\w-]{1,200}) += |^(?:#(?!#{1,3} \d)|\/\/|")/;

function startsOther(line: string): boolean {
  const text = line.trimStart();
  return (
    text.startsWith('╷') || opensDiagnostic(text) || !!(readHeading(text) ?? readInstanceLine(text) ?? readPhrase(text))
  );
}

function marginOf(lines: readonly string[]): number {
  return lines.reduce((least, line) => (line && least ? Math.min(least, line.search(/\S/)) : least), Infinity);
}

/** A cycle's heading stands behind many prefixes that nothing else here knows. */
function readLooseCycle(lines: readonly string[], from: number): Reading | undefined {
  if (!lines[from]?.includes('Cycle:')) return undefined;
  let next = from + 1;
  while (lines[next] && !lines[next]?.includes('Cycle:') && !startsOther(lines[next] ?? '')) next++;
  const statements = cyclesIn(lines.slice(from, next));
  return statements.length ? { statements, next } : undefined;
}

function readLine(stream: Stream, at: number, text: string, seen: Seen): Reading | undefined {
  const about = readInstanceLine(text);
  if (about?.kind === 'output') {
    if (/\w/.test(about.text)) seen.output.add(beginningOf(about.text));
    return { statements: [], next: at + 1 };
  }
  if (about) {
    seen.addresses.add(about.address);
    const next = afterId(stream.lines, at, seen);
    if (about.kind !== 'progress') return { statements: [about], next };
    // The time that has elapsed follows the id.
    const whole = next > at + 1 ? readInstanceLine([text, ...stream.lines.slice(at + 1, next)].join(' ')) : about;
    return { statements: [{ ...(whole?.kind === 'progress' ? whole : about), time: timeAt(stream, at) }], next };
  }
  seen.isAmongOutputs ||= text === 'Outputs:';
  const said = readPhrase(text) ?? readTerragruntError(text, stream.complaints.has(at));
  return said && { statements: [said], next: at + 1 };
}

function readAt(stream: Stream, at: number, margin: number, seen: Seen): Reading | undefined {
  const { lines, complaints } = stream;
  const line = lines[at] ?? '';
  const { column, text } = planLineOf(line);
  const word = line.trimStart().startsWith('│') ? undefined : heredocOpenedBy(text);
  if (word) return { statements: [], next: heredocEnd(lines, at, word, startsOther) + 1 };
  const next = afterRawOutput(lines, at, seen);
  if (next) return { statements: [], next };
  const isAtMargin = column < margin + VALUE_COLUMN;
  if (!isAtMargin && !lines[at - 1]?.endsWith('╷')) return undefined;

  const block =
    readDiagnostic(lines, at, seen, complaints) ??
    readJson(lines, at) ??
    readChange(lines, at, startsOther) ??
    readOldPlan(lines, at);
  if (block || ASSIGNMENT.test(text)) return block;
  const cycle = readInstanceLine(text) ? undefined : readLooseCycle(lines, at);
  return cycle ?? readLine(stream, at, withoutMarkup(line.trimStart()), seen);
}

export function* statementsIn(stream: Stream): Generator<Statement> {
  const seen: Seen = { addresses: new Set(), output: new Set() };
  const margin = marginOf(stream.lines);
  for (let at = 0; at < stream.lines.length;) {
    // The shortest line that says anything opens a value or a document of JSON.
    const line = stream.lines[at] ?? '';
    const reading = line.length > 7 || /[{=]|<</.test(line) ? readAt(stream, at, margin, seen) : undefined;
    for (const statement of reading?.statements ?? []) {
      remember(seen, statement);
      yield statement;
    }
    at = Math.max(at + 1, reading?.next ?? 0);
  }
}
