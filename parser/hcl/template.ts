import type { Range } from '../source/index.js';
import {
  advance,
  descend,
  enter,
  expect,
  expectName,
  fail,
  trimmedToSize,
  SyntaxFault,
  tokenText,
  type Cursor,
} from './cursor.js';
import { skipPlainString } from './lexer.js';
import type { Expression, For } from './syntax.js';

type Text = { kind: 'literal'; start: number; end: number; value: string };

/** How to read what stands inside `${…}` and `%{…}`. Expressions hold strings in turn, so they hand this in. */
export interface Embedded {
  readonly readExpression: (cursor: Cursor) => Expression;
  readonly readIteration: (cursor: Cursor) => Pick<For, 'keyName' | 'valueName' | 'collection'>;
}

interface TemplateReader {
  readonly embedded: Embedded;
  readonly cursor: Cursor;
  readonly quoted: boolean;
  /** The pieces that start a heredoc's lines, to measure and remove their common indentation. */
  readonly lineStarts: (Text | undefined)[];
  interpolates: boolean;
}

type Directive = Range &
  (
    | { readonly word: 'if'; readonly condition: Expression }
    | ({ readonly word: 'for' } & Pick<For, 'keyName' | 'valueName' | 'collection'>)
    | { readonly word: 'else' | 'endif' | 'endfor' }
  );

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\' };

function unescape(raw: string, start: number, quoted: boolean): string {
  const text = raw.includes('{') ? raw.replace(/([$%])\1\{/g, '$1{') : raw;
  if (!quoted || !text.includes('\\')) return text;
  return text.replace(/\\(u[\da-fA-F]{4}|U[\da-fA-F]{8}|.?)/gs, (whole, escape: string, offset: number) => {
    const code = escape.length > 1 ? parseInt(escape.slice(1), 16) : Infinity;
    const char = code <= 0x10ffff ? String.fromCodePoint(code) : ESCAPES[escape];
    if (char !== undefined) return char;
    const range = { start: start + offset, end: start + offset + whole.length };
    throw new SyntaxFault(`\`${whole}\` is not a valid escape. Write \`\\\\\` for a backslash.`, range);
  });
}

function readText({ cursor, quoted }: TemplateReader): Text {
  const { text, start, end } = cursor.lexer;
  let value = unescape(tokenText(cursor), start, quoted);
  if (text[start - 1] === '}' && text[start - 2] === '~') value = value.trimStart();
  if (text[end + 1] === '{' && text[end + 2] === '~' && text[end] !== '"') value = value.trimEnd();
  advance(cursor);
  return { kind: 'literal', start, end, value };
}

function readInterpolation({ cursor, embedded }: TemplateReader): Expression {
  const outside = enter(cursor);
  const expression = embedded.readExpression(cursor);
  expect(cursor, 'template-close', '`}` to close the interpolation');
  cursor.lineSensitive = outside;
  return expression;
}

function readDirective({ cursor, embedded }: TemplateReader): Directive {
  const { start } = cursor.lexer;
  const outside = enter(cursor);
  const word = expectName(cursor, '`if`, `for`, `else`, `endif` or `endfor`');
  const close = (): Range => {
    expect(cursor, 'template-close', '`}` to close the directive');
    cursor.lineSensitive = outside;
    return { start, end: cursor.previousEnd };
  };
  if (word === 'if') return { word, condition: embedded.readExpression(cursor), ...close() };
  if (word === 'for') return { word, ...embedded.readIteration(cursor), ...close() };
  if (word === 'else' || word === 'endif' || word === 'endfor') return { word, ...close() };
  throw new SyntaxFault(`\`%{ ${word} }\` is not a directive. Write \`%%{\` for plain text.`, close());
}

/** Parts up to the end of the string, or up to a directive that ends a section. */
function readSection(reader: TemplateReader): { parts: Expression[]; stop?: Directive } {
  const { cursor, lineStarts } = reader;
  const parts: Expression[] = [];
  for (;;) {
    const { kind, text, start } = cursor.lexer;
    if (kind !== 'text' && kind !== '${' && kind !== '%{') return { parts };
    const piece = kind === 'text' ? readText(reader) : undefined;
    if (text[start - 1] === '\n') lineStarts.push(piece);
    if (!piece) reader.interpolates = true;
    if (kind === '%{') {
      const directive = readDirective(reader);
      if (directive.word !== 'if' && directive.word !== 'for') return { parts, stop: directive };
      parts.push(readControlled(reader, directive));
    } else parts.push(piece ?? readInterpolation(reader));
  }
}

function readControlled(reader: TemplateReader, opening: Extract<Directive, { word: 'if' | 'for' }>): Expression {
  const { cursor } = reader;
  descend(cursor);
  const first = readSection(reader);
  const second = opening.word === 'if' && first.stop?.word === 'else' ? readSection(reader) : undefined;
  if ((second ?? first).stop?.word !== `end${opening.word}`) {
    throw new SyntaxFault(`This \`%{ ${opening.word} }\` has no \`%{ end${opening.word} }\`.`, opening);
  }
  cursor.depth--;
  const [start, end] = [opening.start, cursor.previousEnd];
  const middle = first.stop?.start ?? end;
  const value: Expression = { kind: 'template', start: opening.end, end: middle, parts: first.parts };
  if (opening.word === 'if') {
    const whenFalse: Expression = { kind: 'template', start: middle, end, parts: second?.parts ?? [] };
    return { kind: 'conditional', start, end, condition: opening.condition, whenTrue: value, whenFalse };
  }
  const { keyName, valueName, collection } = opening;
  return {
    kind: 'for',
    start,
    end,
    shape: 'text',
    keyName,
    valueName,
    collection,
    key: undefined,
    value,
    condition: undefined,
  };
}

function removeCommonIndentation(lineStarts: TemplateReader['lineStarts']): void {
  const filled = lineStarts.filter((piece) => !piece || !/^\s*\n$/.test(piece.value));
  const width = filled.reduce(
    (least, piece) => Math.min(least, /^[ \t]*/.exec(piece?.value ?? '')?.[0].length ?? 0),
    Infinity,
  );
  for (const piece of filled) if (piece) piece.value = piece.value.slice(width);
}

/** Reads template parts and then `close`. Text with no interpolation becomes a literal. */
export function readTemplate(
  cursor: Cursor,
  embedded: Embedded,
  opening: Range,
  close: 'quote-close' | 'heredoc-close' | 'end',
): Expression {
  const reader: TemplateReader = {
    cursor,
    embedded,
    quoted: close === 'quote-close',
    lineStarts: [],
    interpolates: false,
  };
  const { parts, stop } = readSection(reader);
  if (stop) throw new SyntaxFault(`This \`%{ ${stop.word} }\` has nothing to end.`, stop);
  const { start } = opening;
  if (close === 'heredoc-close') {
    if (cursor.lexer.kind !== close)
      throw new SyntaxFault('This heredoc is not closed. End it with its marker, alone on a line.', opening);
    if (cursor.lexer.text[start + 2] === '-') removeCommonIndentation(reader.lineStarts);
  }
  if (cursor.lexer.kind !== close) fail(cursor, '`"` to close the string');
  advance(cursor);
  const end = cursor.previousEnd;
  let value = '';
  for (const part of parts) {
    // Even a constant interpolation makes a template, which Terraform does not take as a literal key.
    if (part.kind !== 'literal' || reader.interpolates)
      return { kind: 'template', start, end, parts: trimmedToSize(parts) };
    value += String(part.value);
  }
  return { kind: 'literal', start, end, value };
}

export function readString(cursor: Cursor, embedded: Embedded): Expression {
  const { kind, start, end, text } = cursor.lexer;
  const isPlain = kind === 'quote-open' && skipPlainString(cursor.lexer);
  advance(cursor);
  if (isPlain)
    return { kind: 'literal', start, end: cursor.previousEnd, value: text.slice(end, cursor.previousEnd - 1) };
  return readTemplate(cursor, embedded, { start, end }, kind === 'quote-open' ? 'quote-close' : 'heredoc-close');
}
