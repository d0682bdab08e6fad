import type { Range } from '../source/index.js';
import { createCursor, fail, SyntaxFault } from './cursor.js';
import { EMBEDDED, readExpression } from './expression.js';
import { createLexer } from './lexer.js';
import type { Expression, NameReference } from './syntax.js';
import { readTemplate } from './template.js';
import { visitExpressions } from './walk.js';

/** Moves the ranges of a freshly parsed expression to where its text stands in a file. */
export function relocate(expression: Expression, offsetOf: (offset: number) => number): Expression {
  const move = (range: Range): Range =>
    Object.assign(range, { start: offsetOf(range.start), end: offsetOf(range.end) });
  visitExpressions(expression, (node) => {
    move(node);
    if ('steps' in node) node.steps.forEach(move);
  });
  return expression;
}

function unlessFaulty(parse: () => Expression): Expression | undefined {
  try {
    return parse();
  } catch (fault) {
    if (fault instanceof SyntaxFault) return undefined;
    throw fault;
  }
}

/** Parses text that is one expression; undefined when it is not. */
export function parseExpression(text: string): Expression | undefined {
  return unlessFaulty(() => {
    const cursor = createCursor(createLexer(text), 'expression');
    const expression = readExpression(cursor);
    return cursor.lexer.kind === 'end' ? expression : fail(cursor, 'the end');
  });
}

/** Parses the inside of a string. Throws a `SyntaxFault`. */
export function parseTemplate(file: string, text: string): Expression {
  return readTemplate(createCursor(createLexer(text, ['bare']), file), EMBEDDED, { start: 0, end: 0 }, 'end');
}

/** Parses a template file; undefined when it is not a valid one. */
export function parseTemplateText(text: string): Expression | undefined {
  return unlessFaulty(() => parseTemplate('template', text));
}

/** A reference, whether bare or in the quoted form that old configurations and JSON use. */
export function asReference(expression: Expression | undefined): NameReference | undefined {
  let found = expression;
  if (expression?.kind === 'template' && expression.parts.length === 1) found = expression.parts[0];
  if (expression?.kind === 'literal' && typeof expression.value === 'string') {
    found = parseExpression(expression.value);
    if (found) relocate(found, (offset) => Math.min(expression.start + 1 + offset, expression.end));
  }
  return found?.kind === 'reference' ? found : undefined;
}
