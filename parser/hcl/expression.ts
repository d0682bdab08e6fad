import {
  accept,
  acceptWord,
  advance,
  descend,
  enclosed,
  enter,
  expect,
  expectName,
  fail,
  NOTHING,
  peek,
  skipLineBreak,
  trimmedToSize,
  tokenText,
  type Cursor,
} from './cursor.js';
import { skipAssignment, skipAttachedName } from './lexer.js';
import type { BinaryOperator, Call, Expression, For, ObjectItem, Primitive, Step } from './syntax.js';
import { readString, type Embedded } from './template.js';

const PRECEDENCE = new Map<string, number>(
  [['||'], ['&&'], ['==', '!='], ['<', '<=', '>', '>='], ['+', '-'], ['*', '/', '%']].flatMap((operators, level) =>
    operators.map((operator) => [operator, level + 1] as const),
  ),
);
const KEYWORDS = new Map<string, Primitive>([
  ['true', true],
  ['false', false],
  ['null', null],
]);

export const EMBEDDED: Embedded = { readExpression, readIteration };

export function readExpression(cursor: Cursor): Expression {
  descend(cursor);
  let expression = readUnary(cursor);
  if (PRECEDENCE.has(cursor.lexer.kind)) expression = readOperation(cursor, expression, 1);
  if (cursor.lexer.kind === '?' && accept(cursor, '?')) {
    const whenTrue = readExpression(cursor);
    expect(cursor, ':', '`:` and the value for a false condition');
    const whenFalse = readExpression(cursor);
    const { start } = expression;
    expression = { kind: 'conditional', start, end: whenFalse.end, condition: expression, whenTrue, whenFalse };
  }
  cursor.depth--;
  return expression;
}

function readOperation(cursor: Cursor, left: Expression, lowest: number): Expression {
  let first = left;
  for (let level; (level = PRECEDENCE.get(peek(cursor)) ?? 0) >= lowest;) {
    const rest = [];
    while (PRECEDENCE.get(peek(cursor)) === level) {
      const operator = cursor.lexer.kind as BinaryOperator;
      advance(cursor);
      rest.push({ operator, operand: readOperation(cursor, readUnary(cursor), level + 1) });
    }
    first = { kind: 'operation', start: first.start, end: cursor.previousEnd, first, rest: trimmedToSize(rest) };
  }
  return first;
}

function readUnary(cursor: Cursor): Expression {
  const operator = peek(cursor);
  const { start } = cursor.lexer;
  if (operator === '!' || operator === '-') {
    descend(cursor);
    advance(cursor);
    const operand = readUnary(cursor);
    cursor.depth--;
    return { kind: 'unary', start, end: operand.end, operator, operand };
  }
  const source = operator === 'name' ? readNamed(cursor) : readTerm(cursor);
  if (!startsStep(cursor)) return source;
  const steps = readSteps(cursor, source.kind === 'reference' ? source.steps : NOTHING);
  const end = cursor.previousEnd;
  return source.kind === 'reference'
    ? { kind: 'reference', start, end, root: source.root, steps }
    : { kind: 'access', start, end, source, steps };
}

function startsStep({ lexer: { kind, afterLineBreak }, lineSensitive }: Cursor): boolean {
  return (kind === '.' || kind === '[') && !(lineSensitive && afterLineBreak);
}

/** `before` are the steps that have been read already. */
function readSteps(cursor: Cursor, before: readonly Step[]): readonly Step[] {
  const steps = [...before];
  while (startsStep(cursor))
    steps.push(cursor.lexer.kind === '.' ? readDottedStep(cursor) : enclosed(cursor, readIndex));
  return trimmedToSize(steps);
}

function readDottedStep(cursor: Cursor): Step {
  const { lexer } = cursor;
  const { start } = lexer;
  advance(cursor);
  const { end } = lexer;
  const next = peek(cursor);
  if (next === '*' && accept(cursor, '*')) return { kind: 'splat', start, end, dotted: true };
  if (next === 'number' && /^\d+$/.test(tokenText(cursor))) {
    return { kind: 'index', start, end, key: readTerm(cursor), dotted: true };
  }
  return { kind: 'attribute', start, end, name: expectName(cursor, 'an attribute name after `.`') };
}

function readIndex(cursor: Cursor, start: number): Step {
  const key = accept(cursor, '*') ? undefined : readExpression(cursor);
  expect(cursor, ']');
  const end = cursor.previousEnd;
  return key ? { kind: 'index', start, end, key, dotted: false } : { kind: 'splat', start, end, dotted: false };
}

/** A name and the one that touches it, which is all of most references. Any further steps are the caller's. */
function readNamed(cursor: Cursor): Expression {
  const { lexer } = cursor;
  const { text, start, end } = lexer;
  let name = text.slice(start, end);
  const value = KEYWORDS.get(name);
  const hasStep = value === undefined && skipAttachedName(lexer);
  advance(cursor);
  if (hasStep) {
    const { previousEnd } = cursor;
    const step: Step = { kind: 'attribute', start: end, end: previousEnd, name: text.slice(end + 1, previousEnd) };
    return { kind: 'reference', start, end: previousEnd, root: name, steps: [step] };
  }
  const plain = peek(cursor) !== '::';
  while (accept(cursor, '::')) name += `::${expectName(cursor, 'a function name after `::`')}`;
  if (peek(cursor) === '(') return readCall(cursor, start, name);
  if (!plain) fail(cursor, '`(` after a function name');
  if (value !== undefined) return { kind: 'literal', start, end, value };
  return { kind: 'reference', start, end, root: name, steps: NOTHING };
}

/** Terraform's numbers go nearer to 0 than JavaScript's, and one that is not 0 must not become it. */
function numberOf(text: string): number {
  const value = Number(text);
  return value === 0 && /^[^e]*[1-9]/i.test(text) ? Number.MIN_VALUE : value;
}

function readTerm(cursor: Cursor): Expression {
  const { start, end } = cursor.lexer;
  switch (peek(cursor)) {
    case 'number': {
      const value = numberOf(tokenText(cursor));
      advance(cursor);
      return { kind: 'literal', start, end, value };
    }
    case 'quote-open':
    case 'heredoc-open':
      return readString(cursor, EMBEDDED);
    case '(':
      return enclosed(cursor, readParentheses);
    case '[':
      return enclosed(cursor, readTuple);
    case '{':
      return enclosed(cursor, readObject);
    default:
      return fail(cursor, 'a value');
  }
}

function readParentheses(cursor: Cursor, start: number): Expression {
  const inner = readExpression(cursor);
  expect(cursor, ')');
  return { kind: 'parentheses', start, end: cursor.previousEnd, inner };
}

function readCall(cursor: Cursor, start: number, name: string): Expression {
  const outside = enter(cursor);
  const args = [];
  let expandsLast = false;
  while (peek(cursor) !== ')') {
    args.push(readExpression(cursor));
    expandsLast = accept(cursor, '...');
    if (expandsLast || !accept(cursor, ',')) break;
  }
  expect(cursor, ')', '`,` or `)`');
  cursor.lineSensitive = outside;
  const call: Call = { kind: 'call', start, end: cursor.previousEnd, name, args: trimmedToSize(args), expandsLast };
  cursor.calls.push(call);
  return call;
}

function readTuple(cursor: Cursor, start: number): Expression {
  if (acceptWord(cursor, 'for')) return readFor(cursor, start, ']');
  const items = [];
  while (peek(cursor) !== ']') {
    items.push(readExpression(cursor));
    if (!accept(cursor, ',')) break;
  }
  expect(cursor, ']', '`,` or `]`');
  return { kind: 'tuple', start, end: cursor.previousEnd, items: trimmedToSize(items) };
}

/** With the sign after it. A bare name is a string. Most keys are one, and seeing that early spares the descent. */
function readKey(cursor: Cursor): Expression {
  const { lexer } = cursor;
  const { start, end } = lexer;
  const name = lexer.kind === 'name' ? tokenText(cursor) : undefined;
  if (name !== undefined && !KEYWORDS.has(name) && skipAssignment(lexer)) {
    advance(cursor);
    return { kind: 'literal', start, end, value: name };
  }
  const key = readExpression(cursor);
  if (!accept(cursor, '=')) expect(cursor, ':', '`=` after the key');
  const isBare = key.kind === 'reference' && !key.steps.length;
  return isBare ? { kind: 'literal', start: key.start, end: key.end, value: key.root } : key;
}

function readObject(cursor: Cursor, start: number): Expression {
  if (acceptWord(cursor, 'for')) return readFor(cursor, start, '}');
  const items: ObjectItem[] = [];
  cursor.lineSensitive = true;
  for (skipLineBreak(cursor); !accept(cursor, '}'); skipLineBreak(cursor)) {
    const key = readKey(cursor);
    items.push({ key, value: readExpression(cursor) });
    const next = peek(cursor);
    if (next !== 'line-break' && next !== '}') expect(cursor, ',', '`,`, `}` or a new line');
  }
  return { kind: 'object', start, end: cursor.previousEnd, items: trimmedToSize(items) };
}

/** The `KEY, VALUE in COLLECTION` after `for`. */
function readIteration(cursor: Cursor): Pick<For, 'keyName' | 'valueName' | 'collection'> {
  const first = expectName(cursor, 'a variable name after `for`');
  const second = accept(cursor, ',') ? expectName(cursor, 'a variable name after `,`') : undefined;
  if (!acceptWord(cursor, 'in')) fail(cursor, '`in`');
  return { keyName: second && first, valueName: second ?? first, collection: readExpression(cursor) };
}

function readFor(cursor: Cursor, start: number, close: ']' | '}'): For {
  const { keyName, valueName, collection } = readIteration(cursor);
  expect(cursor, ':');
  const key = close === '}' ? readExpression(cursor) : undefined;
  if (key) expect(cursor, '=>');
  const value = readExpression(cursor);
  const shape = key ? (accept(cursor, '...') ? 'grouped' : 'object') : 'tuple';
  const condition = acceptWord(cursor, 'if') ? readExpression(cursor) : undefined;
  expect(cursor, close);
  return { kind: 'for', start, end: cursor.previousEnd, shape, keyName, valueName, collection, key, value, condition };
}
