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
type Mode = TemplateMode | CodeMode;
type TemplateMode = 'quote' | 'bare' | { readonly marker: string };
type CodeMode = 'interpolation' | 'brace';

/** The current token and the position after it. One mutable record keeps lexing free of allocation. */
export interface Lexer {
  readonly text: string;
  kind: TokenKind;
  start: number;
  end: number;
  /** Whether a line ended between the previous token and this one. */
  afterLineBreak: boolean;
  readonly modes: Mode[];
  /** Whether the innermost mode is a template's. Every token asks, and comparing modes is slow. */
  inTemplate: boolean;
}

const NAME = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy;
const NUMBER = /\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const HEREDOC = /<<-?([\p{ID_Start}_][\p{ID_Continue}-]*)\r?\n/uy;
const OPERATOR = /\.\.\.|[=!<>]=|=>|&&|\|\||[-+*/%<>=!.]/y;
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

export function createLexer(text: string, modes: TemplateMode[] = []): Lexer {
  const start = text.startsWith('\uFEFF') ? 1 : 0;
  return { text, kind: 'end', start, end: start, afterLineBreak: false, modes, inTemplate: modes.length > 0 };
}

function emit(lexer: Lexer, kind: TokenKind, end: number): void {
  lexer.kind = kind;
  lexer.end = end;
}

function openTemplate(lexer: Lexer, mode: TemplateMode, kind: TokenKind, end: number): void {
  lexer.modes.push(mode);
  lexer.inTemplate = true;
  emit(lexer, kind, end);
}

function openCode(lexer: Lexer, mode: CodeMode, kind: TokenKind, end: number): void {
  lexer.modes.push(mode);
  lexer.inTemplate = false;
  emit(lexer, kind, end);
}

/** Templates and interpolations take turns, so only an interpolation's end leads back into a template. */
function leave(lexer: Lexer, kind: TokenKind, end: number): void {
  lexer.modes.pop();
  lexer.inTemplate = kind === 'template-close';
  emit(lexer, kind, end);
}

/** Goes on at an offset that is inside nothing. */
export function restartAt(lexer: Lexer, offset: number): void {
  lexer.modes.length = 0;
  lexer.inTemplate = false;
  lexer.end = offset;
}

function scanTemplate(lexer: Lexer): void {
  const { text, modes, end: start } = lexer;
  const mode = modes[modes.length - 1];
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
  openCode(lexer, 'interpolation', text[at] === '$' ? '${' : '%{', at + (text[at + 2] === '~' ? 3 : 2));
}

/** The kinds that a token's first character settles, by its code: most names, and signs that start no longer one. */
const KINDS: (TokenKind | undefined)[] = Array.from({ length: 128 });
KINDS.fill('name', 97, 123);
for (const kind of ['[', ']', '(', ')', ',', '?'] as const) KINDS[kind.charCodeAt(0)] = kind;

/** Moves to the next token. `afterLineBreak` is only ever set here; the caller clears it. */
export function scan(lexer: Lexer): void {
  if (lexer.inTemplate) return scanTemplate(lexer);
  const { text } = lexer;
  let at = lexer.end;
  let code = 0;
  for (; at < text.length; at++) {
    code = text.charCodeAt(at);
    if (code === 32) continue;
    if (code === 10) lexer.afterLineBreak = true;
    else if (code !== 9 && !(code === 13 && text.charCodeAt(at + 1) === 10)) break;
  }
  lexer.start = at;
  if (at >= text.length) return emit(lexer, 'end', at);
  const kind = code < 128 ? KINDS[code] : undefined;
  if (kind === undefined) return scanSign(lexer, text.charAt(at));
  lexer.kind = kind;
  lexer.end = kind === 'name' ? endOfName(text, at) : at + 1;
}

function scanSign(lexer: Lexer, char: string): void {
  const { text, start, modes } = lexer;
  switch (char) {
    case '.':
    case '=': {
      const next = text.charAt(start + 1);
      return next === char || next === '>' ? scanRareToken(lexer) : emit(lexer, char, start + 1);
    }
    case ':':
      return text.charAt(start + 1) === ':' ? emit(lexer, '::', start + 2) : emit(lexer, ':', start + 1);
    case '"':
      return openTemplate(lexer, 'quote', 'quote-open', start + 1);
    case '{':
      return modes.length ? openCode(lexer, 'brace', '{', start + 1) : emit(lexer, '{', start + 1);
    case '}':
      return leave(lexer, isInterpolating(lexer) ? 'template-close' : '}', start + 1);
    default:
      return scanRareToken(lexer);
  }
}

const isInterpolating = ({ modes }: Lexer): boolean => modes.length > 0 && modes[modes.length - 1] === 'interpolation';

function scanRareToken(lexer: Lexer): void {
  const { text, start } = lexer;
  const numberEnd = text.charCodeAt(start) <= 57 ? matchEnd(NUMBER, text, start) : -1;
  if (numberEnd > 0) return emit(lexer, 'number', numberEnd);
  const pair = text.slice(start, start + 2);
  if (pair[0] === '#' || pair === '//') return emit(lexer, 'comment', matchEnd(REST_OF_LINE, text, start));
  if (pair === '/*') {
    const close = text.indexOf('*/', start + 2);
    return close < 0 ? emit(lexer, 'invalid', text.length) : emit(lexer, 'comment', close + 2);
  }
  if (pair === '~}' && isInterpolating(lexer)) return leave(lexer, 'template-close', start + 2);
  if (pair === '<<') {
    HEREDOC.lastIndex = start;
    const marker = HEREDOC.exec(text)?.[1];
    if (marker) return openTemplate(lexer, { marker }, 'heredoc-open', HEREDOC.lastIndex);
  }
  const operatorEnd = matchEnd(OPERATOR, text, start);
  if (operatorEnd > 0) return emit(lexer, text.slice(start, operatorEnd) as Punctuation, operatorEnd);
  const nameEnd = matchEnd(NAME, text, start);
  if (nameEnd > 0) return emit(lexer, 'name', nameEnd);
  emit(lexer, 'invalid', start + ((text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1));
}

/** From an opening quote, moves past a string with no escape or template in it, as most are. */
export function skipPlainString(lexer: Lexer): boolean {
  const end = matchEnd(PLAIN_STRING_REST, lexer.text, lexer.end);
  if (end > 0) leave(lexer, 'quote-close', end);
  return end > 0;
}

/** From a name, moves past a dot and a name that touch it, as in nearly every reference. */
export function skipAttachedName(lexer: Lexer): boolean {
  const { text, end: dot } = lexer;
  const end = dot < text.length && text.charCodeAt(dot) === 46 ? endOfName(text, dot + 1) : -1;
  if (end > 0) lexer.end = end;
  return end > 0;
}

/** From a name, moves past the `=` after it, if there is a space behind that, as in formatted code. */
export function skipAssignment(lexer: Lexer): boolean {
  const { text } = lexer;
  let at = lexer.end;
  while (text.charCodeAt(at) === 32) at++;
  if (text.charCodeAt(at) !== 61 || text.charCodeAt(at + 1) !== 32) return false;
  lexer.end = at + 1;
  return true;
}

/** Every token, comments included. Any text is accepted. A template file starts as the inside of a string. */
export function* tokensIn(text: string, isTemplate = false): Generator<Token> {
  const lexer = createLexer(text, isTemplate ? ['bare'] : []);
  for (scan(lexer); lexer.kind !== 'end'; scan(lexer)) yield { kind: lexer.kind, start: lexer.start, end: lexer.end };
}

export const tokenize = (text: string): Token[] => [...tokensIn(text)];
