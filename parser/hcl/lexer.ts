import type { Range } from '../source/index.js';
import type { BinaryOperator } from './syntax.js';

// prettier-ignore
type Punctuation = BinaryOperator | '{' | '}' | '[' | ']' | '(' | ')' | ',' | '.' | '...' | '=' | '=>' | '?' | ':' | '::' | '!';

// prettier-ignore
export type TokenKind =
  | Punctuation | 'name' | 'number' | 'comment' | 'invalid' | 'end'
  | 'quote-open' | 'quote-close' | 'heredoc-open' | 'heredoc-close' | 'text' | '${' | '%{' | 'template-close';

export interface Token extends Range {
  readonly kind: TokenKind;
}

/** What the lexer is inside of. `bare` is a template with no delimiters, as in a JSON string. */
type Mode = 'quote' | 'bare' | 'interpolation' | 'brace' | { readonly marker: string };

/** The current token and the position after it. One mutable record keeps lexing free of allocation. */
export interface Lexer {
  readonly text: string;
  kind: TokenKind;
  start: number;
  end: number;
  /** Whether a line ended between the previous token and this one. */
  afterLineBreak: boolean;
  modes: Mode[];
}

const NAME = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy;
const NUMBER = /\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const HEREDOC = /<<-?([\p{ID_Start}_][\p{ID_Continue}-]*)\r?\n/uy;
const OPERATOR = /\.\.\.|[=!<>]=|=>|&&|\|\||::|[-+*/%<>=!?:.]/y;
const PLAIN_STRING_REST = /[^"\\$%\r\n]*"/y;
const REST_OF_LINE = /[^\r\n]*/y;

export function isIdentifier(text: string): boolean {
  return matchEnd(NAME, text, 0) === text.length;
}

function matchEnd(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

/** Names are most of the tokens, and nearly all are lower-case ASCII, which a loop reads faster than the pattern. */
function endOfName(text: string, start: number): number {
  let at = start;
  let code = text.charCodeAt(at);
  while ((code >= 97 && code <= 122) || code === 95 || (at > start && code >= 48 && code <= 57))
    code = text.charCodeAt(++at);
  const isEnded = at > start && (code <= 44 || code === 46 || code === 91 || code === 93 || code === 125);
  return isEnded ? at : matchEnd(NAME, text, start);
}

export function createLexer(text: string, modes: Mode[] = []): Lexer {
  const start = text.startsWith('\uFEFF') ? 1 : 0;
  return { text, kind: 'end', start, end: start, afterLineBreak: false, modes };
}

function emit(lexer: Lexer, kind: TokenKind, end: number): void {
  lexer.kind = kind;
  lexer.end = end;
}

function enter(lexer: Lexer, mode: Mode, kind: TokenKind, end: number): void {
  lexer.modes.push(mode);
  emit(lexer, kind, end);
}

function leave(lexer: Lexer, kind: TokenKind, end: number): void {
  lexer.modes.pop();
  emit(lexer, kind, end);
}

function scanTemplate(lexer: Lexer, mode: Mode): void {
  const { text, end: start } = lexer;
  lexer.start = start;
  if (start >= text.length) return emit(lexer, 'end', start);
  if (typeof mode === 'object' && text[start - 1] === '\n') {
    const lineEnd = matchEnd(REST_OF_LINE, text, start);
    if (text.slice(start, lineEnd).trim() === mode.marker) return leave(lexer, 'heredoc-close', lineEnd);
  }
  const quoted = mode === 'quote';
  let at = start;
  while (at < text.length) {
    const char = text[at];
    if (char === '$' || char === '%') {
      if (text[at + 1] === '{') break;
      at += text[at + 1] === char && text[at + 2] === '{' ? 3 : 1;
    } else if (quoted) {
      if (char === '"' || char === '\n' || char === '\r') break;
      at += char === '\\' && (text[at + 1] === '"' || text[at + 1] === '\\') ? 2 : 1;
    } else if (text[at++] === '\n') break;
  }
  if (at > start) return emit(lexer, 'text', at);
  if (text[at] === '"') return leave(lexer, 'quote-close', at + 1);
  if (text[at] !== '$' && text[at] !== '%') return leave(lexer, 'invalid', at);
  enter(lexer, 'interpolation', text[at] === '$' ? '${' : '%{', at + (text[at + 2] === '~' ? 3 : 2));
}

function scanCode(lexer: Lexer, mode: Mode | undefined): void {
  const { text } = lexer;
  let at = lexer.end;
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 10) lexer.afterLineBreak = true;
    else if (code !== 32 && code !== 9 && !(code === 13 && text.charCodeAt(at + 1) === 10)) break;
  }
  lexer.start = at;
  const char = text[at];
  switch (char) {
    case undefined:
      return emit(lexer, 'end', at);
    case '[':
    case ']':
    case '(':
    case ')':
    case ',':
      return emit(lexer, char, at + 1);
    case '"':
      return enter(lexer, 'quote', 'quote-open', at + 1);
    case '{':
      return mode ? enter(lexer, 'brace', '{', at + 1) : emit(lexer, '{', at + 1);
    case '}':
      return leave(lexer, mode === 'interpolation' ? 'template-close' : '}', at + 1);
    case '.':
    case '=':
      if (text[at + 1] !== char && text[at + 1] !== '>') return emit(lexer, char, at + 1);
  }
  const nameEnd = endOfName(text, at);
  if (nameEnd > 0) emit(lexer, 'name', nameEnd);
  else scanRareToken(lexer, mode);
}

function scanRareToken(lexer: Lexer, mode: Mode | undefined): void {
  const { text, start } = lexer;
  const pair = text.slice(start, start + 2);
  if (pair[0] === '#' || pair === '//') return emit(lexer, 'comment', matchEnd(REST_OF_LINE, text, start));
  if (pair === '/*') {
    const close = text.indexOf('*/', start + 2);
    return close < 0 ? emit(lexer, 'invalid', text.length) : emit(lexer, 'comment', close + 2);
  }
  if (pair === '~}' && mode === 'interpolation') return leave(lexer, 'template-close', start + 2);
  if (pair === '<<') {
    HEREDOC.lastIndex = start;
    const marker = HEREDOC.exec(text)?.[1];
    if (marker) return enter(lexer, { marker }, 'heredoc-open', HEREDOC.lastIndex);
  }
  const numberEnd = matchEnd(NUMBER, text, start);
  if (numberEnd > 0) return emit(lexer, 'number', numberEnd);
  const operatorEnd = matchEnd(OPERATOR, text, start);
  if (operatorEnd > 0) return emit(lexer, text.slice(start, operatorEnd) as Punctuation, operatorEnd);
  emit(lexer, 'invalid', start + ((text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1));
}

/** Moves to the next token. `afterLineBreak` is only ever set here; the caller clears it. */
export function scan(lexer: Lexer): void {
  const { modes } = lexer;
  const mode = modes.length ? modes[modes.length - 1] : undefined;
  if (mode === undefined || mode === 'interpolation' || mode === 'brace') scanCode(lexer, mode);
  else scanTemplate(lexer, mode);
}

/** From an opening quote, moves past a string with no escape or template in it, as most are. */
export function skipPlainString(lexer: Lexer): boolean {
  const end = matchEnd(PLAIN_STRING_REST, lexer.text, lexer.end);
  if (end > 0) leave(lexer, 'quote-close', end);
  return end > 0;
}

/** From a dot, moves past the name that touches it, as in nearly every reference. */
export function skipAttachedName(lexer: Lexer): boolean {
  const end = endOfName(lexer.text, lexer.end);
  if (end > 0) lexer.end = end;
  return end > 0;
}

/** Every token, comments included. Any text is accepted. */
export function* tokensIn(text: string): Generator<Token> {
  const lexer = createLexer(text);
  for (scan(lexer); lexer.kind !== 'end'; scan(lexer)) yield { kind: lexer.kind, start: lexer.start, end: lexer.end };
}

export const tokenize = (text: string): Token[] => [...tokensIn(text)];
