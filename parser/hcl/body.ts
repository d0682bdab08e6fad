import { gap, isBinary, spanOf, type Diagnostic, type Range } from '../source/index.js';
import {
  accept,
  advance,
  createCursor,
  descend,
  expect,
  expectName,
  fail,
  peek,
  skipLineBreak,
  trimmedToSize,
  SyntaxFault,
  type Cursor,
} from './cursor.js';
import { EMBEDDED, readExpression } from './expression.js';
import { createLexer, restartAt } from './lexer.js';
import { indentationAt, resumeOffset } from './recovery.js';
import type { Attribute, Block, ParsedFile } from './syntax.js';
import { readString } from './template.js';

interface OpenBody {
  readonly attributes: Map<string, Attribute>;
  readonly blocks: Block[];
}

const MOST_ERRORS = 50;

/** Never throws on bad syntax: an item that cannot be read becomes a diagnostic, and the rest is kept. */
export function parseHcl(file: string, text: string): ParsedFile {
  const cursor = createCursor(createLexer(text), file);
  const body: OpenBody = { attributes: new Map(), blocks: [] };
  while (cursor.lexer.kind !== 'end') readItemOrRecover(cursor, body);
  return { ...body, calls: cursor.calls, diagnostics: withoutBinaryText(cursor.diagnostics, text) };
}

/** A syntax error quotes what it found, which in a binary file could be anything. */
function withoutBinaryText(diagnostics: Diagnostic[], text: string): Diagnostic[] {
  const [first] = diagnostics;
  if (!first || !isBinary(text) || !/[\0\uFFFD]/.test(text)) return diagnostics;
  return [{ ...first, message: 'This file is binary or encrypted. Unlock it, or save it as UTF-8 text.' }];
}

function report({ diagnostics, file }: Cursor, message: string, range: Range): void {
  if (diagnostics.length < MOST_ERRORS) diagnostics.push(gap('error', message, spanOf(file, range)));
}

function readItemOrRecover(cursor: Cursor, body: OpenBody): void {
  const { lexer, depth } = cursor;
  const { start } = lexer;
  try {
    skipLineBreak(cursor);
    readItem(cursor, body);
    if (!lexer.afterLineBreak && lexer.kind !== 'end') fail(cursor, 'a new line');
  } catch (fault) {
    if (!(fault instanceof SyntaxFault)) throw fault;
    report(cursor, fault.message, fault.range);
    const givenUp = cursor.diagnostics.length >= MOST_ERRORS;
    restartAt(lexer, givenUp ? lexer.text.length : resumeOffset(lexer.text, start, fault.range.start, depth > 0));
    cursor.lineSensitive = true;
    cursor.depth = depth;
    advance(cursor);
  }
}

function readItem(cursor: Cursor, body: OpenBody): void {
  const { start, end } = cursor.lexer;
  const name = expectName(cursor, 'an argument or a block');
  if (!accept(cursor, '=')) return readBlock(cursor, body, name, start);
  const value = readExpression(cursor);
  if (body.attributes.has(name)) report(cursor, `\`${name}\` is set twice in this block. Remove one.`, { start, end });
  else body.attributes.set(name, { file: cursor.file, start, end: value.end, name, value });
}

function readLabels(cursor: Cursor): readonly string[] {
  const labels = [];
  for (let next = peek(cursor); next === 'name' || next === 'quote-open'; next = peek(cursor)) {
    if (next === 'name') {
      labels.push(expectName(cursor, 'a label'));
      continue;
    }
    const label = readString(cursor, EMBEDDED);
    if (label.kind !== 'literal') throw new SyntaxFault('A block label cannot hold an interpolation.', label);
    labels.push(String(label.value));
  }
  return trimmedToSize(labels);
}

function readBlock(cursor: Cursor, parent: OpenBody, type: string, start: number): void {
  const { lexer, file } = cursor;
  const labels = readLabels(cursor);
  expect(cursor, '{', labels.length ? '`{`' : '`=` or `{`');
  const bodyStart = cursor.previousEnd;
  const block = {
    file,
    start,
    end: bodyStart,
    type,
    labels,
    bodyStart,
    attributes: new Map<string, Attribute>(),
    blocks: [] as Block[],
  };
  parent.blocks.push(block);
  descend(cursor);
  if (lexer.afterLineBreak || lexer.kind === 'end') {
    while (lexer.kind !== '}' && lexer.kind !== 'end') readItemOrRecover(cursor, block);
    skipLineBreak(cursor);
  } else if (lexer.kind !== '}') readItem(cursor, block);
  cursor.depth--;
  block.end = lexer.end;
  if (lexer.kind !== 'end') return expect(cursor, '}', '`}`: a block on one line holds one argument');

  report(cursor, `This \`${type}\` block is not closed. Add \`}\`.`, { start, end: bodyStart });
  // The blocks that were swallowed stand no further right than this one.
  const indentation = indentationAt(lexer.text, start);
  const firstSwallowed = block.blocks.findIndex((inner) => indentationAt(lexer.text, inner.start) <= indentation);
  if (firstSwallowed < 0) return;
  block.end = block.blocks[firstSwallowed]?.start ?? block.end;
  for (const sibling of block.blocks.splice(firstSwallowed)) parent.blocks.push(sibling);
}
