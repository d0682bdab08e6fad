// From lines to statements. Whatever holds values is passed over as a whole, so that no line of it is read by itself.
import { readJson } from './json-lines.js';
import { timeAt, type Stream } from './log/streams.js';
import type { Reading, Statement } from './statement.js';
import { readChange } from './text/change.js';
import { beginningOf, cyclesIn, opensDiagnostic, readDiagnostic, type Seen } from './text/diagnostic.js';
import { readHeading } from './text/heading.js';
import { readPhrase, withoutMarkup } from './text/phrases.js';
import { heredocEnd, heredocOpenedBy, planLineOf } from './text/plan-line.js';
import { readInstanceLine } from './text/progress.js';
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

function readLine(stream: Stream, at: number, text: string, seen: Seen): Statement[] | undefined {
  const about = readInstanceLine(text);
  if (about?.kind === 'output') {
    if (/\w/.test(about.text)) seen.output.add(beginningOf(about.text));
    return [];
  }
  if (about) {
    seen.addresses.add(about.address);
    return [about.kind === 'progress' ? { ...about, time: timeAt(stream, at) } : about];
  }
  const said = readPhrase(text) ?? readTerragruntError(text, stream.complaints.has(at));
  return said && [said];
}

function readAt(stream: Stream, at: number, margin: number, seen: Seen): Reading | undefined {
  const { lines, complaints } = stream;
  const line = lines[at] ?? '';
  const { column, text } = planLineOf(line);
  const word = line.trimStart().startsWith('│') ? undefined : heredocOpenedBy(text);
  if (word) return { statements: [], next: heredocEnd(lines, at, word, startsOther) + 1 };
  const isAtMargin = column < margin + VALUE_COLUMN;
  if (!isAtMargin && !lines[at - 1]?.endsWith('╷')) return undefined;

  const block =
    readDiagnostic(lines, at, seen, complaints) ?? readJson(lines, at) ?? readChange(lines, at, startsOther);
  if (block || ASSIGNMENT.test(text)) return block;
  const cycle = readInstanceLine(text) ? undefined : readLooseCycle(lines, at);
  const statements = cycle ? undefined : readLine(stream, at, withoutMarkup(line.trimStart()), seen);
  return cycle ?? (statements && { statements, next: at + 1 });
}

export function* statementsIn(stream: Stream): Generator<Statement> {
  const seen: Seen = { addresses: new Set(), output: new Set() };
  const margin = marginOf(stream.lines);
  for (let at = 0; at < stream.lines.length;) {
    // The shortest line that says anything opens a document of JSON.
    const line = stream.lines[at] ?? '';
    const reading = line.length > 7 || line.endsWith('{') ? readAt(stream, at, margin, seen) : undefined;
    for (const statement of reading?.statements ?? []) {
      if (statement.kind === 'change' && statement.change) seen.addresses.add(statement.change.address);
      yield statement;
    }
    at = Math.max(at + 1, reading?.next ?? 0);
  }
}
