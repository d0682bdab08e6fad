import { codeSpan, createLocator, LIMITS, refuse, type Diagnostic, type Range } from '../source/index.js';
import { scan, type Lexer, type TokenKind } from './lexer.js';
import type { Call } from './syntax.js';

/** The parser's place in the token stream. */
export interface Cursor {
  readonly lexer: Lexer;
  readonly file: string;
  previousEnd: number;
  /** True where a line break ends an expression: in bodies and objects, but not in brackets. */
  lineSensitive: boolean;
  depth: number;
  readonly calls: Call[];
  readonly diagnostics: Diagnostic[];
}

/** Unwinds to the enclosing attribute or block, which turns it into a diagnostic. */
export class SyntaxFault extends Error {
  constructor(
    message: string,
    readonly range: Range,
  ) {
    super(message);
  }
}

export function createCursor(lexer: Lexer, file: string): Cursor {
  const cursor: Cursor = { lexer, file, previousEnd: 0, lineSensitive: true, depth: 0, calls: [], diagnostics: [] };
  advance(cursor);
  return cursor;
}

export function advance(cursor: Cursor): void {
  const { lexer } = cursor;
  cursor.previousEnd = lexer.end;
  lexer.afterLineBreak = false;
  do scan(lexer);
  while (lexer.kind === 'comment');
}

/** The current token's kind, or `line-break` when a line break that matters comes first. */
export function peek({ lexer, lineSensitive }: Cursor): TokenKind | 'line-break' {
  return lineSensitive && lexer.afterLineBreak ? 'line-break' : lexer.kind;
}

export function tokenText({ lexer }: Cursor): string {
  return lexer.text.slice(lexer.start, lexer.end);
}

export function accept(cursor: Cursor, kind: TokenKind): boolean {
  const { lexer } = cursor;
  if (lexer.kind !== kind || (lexer.afterLineBreak && cursor.lineSensitive)) return false;
  advance(cursor);
  return true;
}

export function acceptWord(cursor: Cursor, word: string): boolean {
  return cursor.lexer.kind === 'name' && tokenText(cursor) === word && accept(cursor, 'name');
}

export function expect(cursor: Cursor, kind: TokenKind, wanted?: string): void {
  if (!accept(cursor, kind)) fail(cursor, wanted ?? `\`${kind}\``);
}

export function expectName(cursor: Cursor, wanted: string): string {
  if (peek(cursor) !== 'name') fail(cursor, wanted);
  const name = tokenText(cursor);
  advance(cursor);
  return name;
}

export const NOTHING: readonly never[] = [];

/** An array that was pushed to has room to spare, which would be a quarter of the syntax tree's memory. */
export function trimmedToSize<T>(items: readonly T[]): readonly T[] {
  return items.length ? items.slice() : NOTHING;
}

/** Lets the current token be read although it starts a line. */
export function skipLineBreak({ lexer }: Cursor): void {
  lexer.afterLineBreak = false;
}

export function descend(cursor: Cursor): void {
  if (++cursor.depth <= LIMITS.nesting + 1) return;
  const { file, lexer } = cursor;
  const { line } = createLocator(new Map([[file, lexer.text]]))({ file, start: lexer.start });
  refuse('nesting', `${file}:${line}`);
}

function describeInvalid(text: string): string {
  if (text === '') return 'This string is not closed. Add `"` before the end of the line.';
  if (text.startsWith('/*')) return 'This comment is not closed. Add `*/`.';
  if (text === '\r') return 'This line ends with a bare carriage return. Save the file with LF or CRLF line ends.';
  if (/[“”‘’']/.test(text)) return `${text} is not a quote in HCL. Use a straight double quote.`;
  const code = `U+${(text.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
  if (/[\s\p{C}]/u.test(text)) return `An invisible character (${code}) stands here. Replace it with a plain space.`;
  return `The character ${text} (${code}) is not valid here. Remove it, or put it in a string.`;
}

export function fail(cursor: Cursor, wanted: string): never {
  const { lexer, previousEnd } = cursor;
  const found = peek(cursor);
  if (found === 'line-break' || found === 'end') {
    const place = found === 'end' ? 'file' : 'line';
    throw new SyntaxFault(`Expected ${wanted}, but the ${place} ends.`, { start: previousEnd, end: previousEnd });
  }
  const text = tokenText(cursor);
  const message =
    found === 'invalid' ? describeInvalid(text) : `Expected ${wanted}, found ${codeSpan(text.slice(0, 40))}.`;
  throw new SyntaxFault(message, { start: lexer.start, end: Math.min(lexer.end, lexer.start + 40) });
}

/** Moves past an opening token, after which line breaks are ignored. Returns `lineSensitive`, to restore at its end. */
export function enter(cursor: Cursor): boolean {
  const { lineSensitive } = cursor;
  cursor.lineSensitive = false;
  advance(cursor);
  return lineSensitive;
}

/** Reads from an opening token to its closing one. */
export function enclosed<T>(cursor: Cursor, read: (cursor: Cursor, start: number) => T): T {
  const { start } = cursor.lexer;
  const outside = enter(cursor);
  const result = read(cursor, start);
  cursor.lineSensitive = outside;
  return result;
}
