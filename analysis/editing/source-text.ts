import {
  isIdentifier,
  parseExpression,
  spanOf,
  tokenize,
  within,
  type Block,
  type Files,
  type Range,
  type Span,
} from '../../parser/index.js';

export interface Replacement extends Range {
  readonly text: string;
}

/** New code is put together with `\n`; the builder gives it the file's own line ends. */
export function sourceText(files: Files, { file, start, end }: Span): string {
  return (files.get(file) ?? '').slice(start, end).replaceAll('\r\n', '\n');
}

/** The code of a block's argument, if it is set. */
export function argumentText(files: Files, { attributes }: Block, name: string): string | undefined {
  const attribute = attributes.get(name);
  return attribute && sourceText(files, spanOf(attribute.file, attribute.value));
}

/** The span's text with the replacements that lie inside it. Of two that overlap, the outer one wins. */
export function rewritten(files: Files, span: Span, replacements: readonly Replacement[]): string {
  let [text, position] = ['', span.start];
  for (const replacement of replacements
    .filter((each) => within(each, span))
    .sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (replacement.start < position) continue;
    text += sourceText(files, { file: span.file, start: position, end: replacement.start }) + replacement.text;
    position = replacement.end;
  }
  return text + sourceText(files, { file: span.file, start: position, end: span.end });
}

export function commentsIn(files: Files, { file, start, end }: Span): Span[] {
  return tokenize((files.get(file) ?? '').slice(start, end))
    .filter(({ kind }) => kind === 'comment')
    .map((token) => ({ file, start: start + token.start, end: start + token.end }));
}

/** Where a comment of several lines opens, if it ends on the line from `start` to `end` and has its lines to itself. */
function blockCommentStart(text: string, start: number, end: number): number | undefined {
  const line = text.slice(start, end);
  if (!line.trimEnd().endsWith('*/') || line.includes('/*')) return undefined;
  const opening = text.lastIndexOf('/*', start);
  const isAlone = opening >= 0 && !text.slice(text.lastIndexOf('\n', opening) + 1, opening).trim();
  return isAlone && text.indexOf('*/', opening) >= start ? opening : undefined;
}

/** The span, from the first of the comment lines right above it. */
export function withLeadingComments(files: Files, span: Span): Span {
  const text = files.get(span.file) ?? '';
  const lineStart = (offset: number): number => (offset > 0 ? text.lastIndexOf('\n', offset - 1) + 1 : 0);
  let { start } = span;
  while (lineStart(start) > 0 && !text.slice(lineStart(start), start).trim()) {
    const above = lineStart(lineStart(start) - 1);
    const indentation = /^\s*(?=#|\/\/|\/\*.*\*\/\s*$)/.exec(text.slice(above, lineStart(start)))?.[0];
    const opening = blockCommentStart(text, above, lineStart(start));
    if (opening === undefined && indentation === undefined) break;
    start = opening ?? above + (indentation ?? '').length;
  }
  return { file: span.file, start, end: span.end };
}

/** The span, with the comments right above it and the one that ends its last line. */
export function withComments(files: Files, span: Span): Span {
  const after = /[ \t]*(#|\/\/)[^\r\n]*|[ \t]*\/\*[^\r\n]*?\*\/(?=[ \t]*$)/my;
  after.lastIndex = span.end;
  const length = after.exec(files.get(span.file) ?? '')?.[0].length ?? 0;
  return { ...withLeadingComments(files, span), end: span.end + length };
}

/** The escapes that JSON has and HCL lacks. */
const JSON_ONLY_ESCAPES: Readonly<Record<string, string>> = { '\\b': '\\u0008', '\\f': '\\u000c' };

export function quote(text: string): string {
  const quoted = JSON.stringify(text).replace(/\\./g, (escape) => JSON_ONLY_ESCAPES[escape] ?? escape);
  return quoted.replace(/([$%])\{/g, '$1$1{');
}

export function keyText(key: string): string {
  return isIdentifier(key) && key !== 'for' ? key : quote(key);
}

/** Code that stays one operand wherever it is put. */
export function asOperand(code: string): string {
  if (code.startsWith('<<')) return `(${code}\n)`;
  const kind = parseExpression(code)?.kind;
  return !kind || kind === 'conditional' || kind === 'operation' || kind === 'unary' ? `(${code})` : code;
}

/** The `in COLLECTION` of a `for`. `terraform fmt` leaves no space before a parenthesis there. */
export function inClause(collection: string): string {
  return `in ${asOperand(collection)}`.replace(/^in \(/, 'in(');
}

/** Code as part of a quoted string. */
export function inTemplate(code: string): string {
  const kind = code.startsWith('"') ? parseExpression(code)?.kind : undefined;
  return kind === 'literal' || kind === 'template' ? code.slice(1, -1) : `\${${code}}`;
}

/** A block whose groups of lines are set apart by blank lines. Indentation comes when the builder is finished. */
export function blockText(header: string, ...groups: readonly (readonly string[])[]): string {
  const body = groups
    .filter(({ length }) => length)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
  return body ? `${header} {\n${body}\n}` : `${header} {}`;
}
