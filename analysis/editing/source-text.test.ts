import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseExpression, textOf } from '../../parser/index.js';
import { asOperand, inTemplate, keyText, quote, rewritten, sourceText, withLeadingComments } from './source-text.js';

const filesWith = (text) => new Map([['a.tf', text]]);

test('quoted text reads back as itself', () => {
  const texts = fc.string({
    unit: fc.constantFrom('a', '"', '\\', '\n', '\t', '\b', '\f', '$', '%', '{', '}', 'é', '😀'),
  });
  const property = fc.property(texts, (text) => {
    expect(textOf(parseExpression(quote(text)))).toBe(text);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a key is quoted only where it must be', () => {
  expect(['a-b', 'a b', '1', 'for'].map(keyText)).toEqual(['a-b', '"a b"', '"1"', '"for"']);
});

test('an operand gets parentheses only where it could fall apart', () => {
  expect(['a.b', 'f(a + b)', 'a + b', '!a', 'a ? b : c'].map(asOperand)).toEqual([
    'a.b',
    'f(a + b)',
    '(a + b)',
    '(!a)',
    '(a ? b : c)',
  ]);
});

test('a string joins a template as it is, and other code is interpolated', () => {
  expect(['"a-${b}"', 'a.b', '"a" == "b"'].map(inTemplate)).toEqual(['a-${b}', '${a.b}', '${"a" == "b"}']);
});

test('of two replacements the outer wins, and one outside the span does nothing', () => {
  const replacements = [
    { start: 4, end: 5, text: 'inner' },
    { start: 2, end: 6, text: 'outer' },
    { start: 8, end: 9, text: 'outside' },
  ];
  expect(rewritten(filesWith('0123456789'), { file: 'a.tf', start: 1, end: 7 }, replacements)).toBe('1outer6');
});

test.each([
  ['# one\n// two\nX', '# one\n// two\nX'],
  ['/* one\n two */\nX', '/* one\n two */\nX'],
  ['# apart\n\n# near\nX', '# near\nX'],
  ['a = 1 # of a\nX', 'X'],
  ['a = 1 /* of\n a */\nX', 'X'],
])('the comments that lead X in %j', (text, expected) => {
  const files = filesWith(text);
  const span = withLeadingComments(files, { file: 'a.tf', start: text.length - 1, end: text.length });
  expect(sourceText(files, span)).toBe(expected);
});
