import { describe, expect, test } from 'vitest';
import { edited } from '../../testing/editing.js';
import { addAttribute } from './declarations.js';
import { insertAfter, insertBefore, removeLines, replace } from './edit-builder.js';

const A = 'resource "x_y" "a" {\n  id = 1\n}\n';
const B = '# About b.\nresource "x_y" "b" {} # Empty.\n';
const C = 'resource "x_y" "c" {}\n';
const NEW = 'locals {\n  n = 1\n}\n';
const UNINDENTED = 'locals {\nn = 1\n}';
const file = (...blocks) => blocks.join('\n');

const CHANGES = [
  ['removes the first block', ({ builder, blockAt }) => removeLines(builder, blockAt('x_y.a')), file(B, C)],
  ['removes the last block', ({ builder, blockAt }) => removeLines(builder, blockAt('x_y.c')), file(A, B)],
  [
    'inserts before the first block',
    ({ builder, blockAt }) => insertBefore(builder, blockAt('x_y.a'), UNINDENTED),
    file(NEW, A, B, C),
  ],
  [
    'inserts above a leading comment',
    ({ builder, blockAt }) => insertBefore(builder, blockAt('x_y.b'), UNINDENTED),
    file(A, NEW, B, C),
  ],
  [
    'inserts below a trailing comment',
    ({ builder, blockAt }) => insertAfter(builder, blockAt('x_y.b'), UNINDENTED),
    file(A, B, NEW, C),
  ],
  [
    'opens an empty block',
    ({ builder, blockAt }) => addAttribute(builder, blockAt('x_y.c'), 'n = 1'),
    file(A, B, 'resource "x_y" "c" {\n  n = 1\n}\n'),
  ],
];

describe.each([
  ['LF', (text) => text],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['a byte order mark', (text) => `\uFEFF${text}`],
  ['both', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('in a file with %s', (_, encode) => {
  test.each(CHANGES)('%s', (_, change, expected) => {
    expect(edited(encode(file(A, B, C)), change)).toBe(encode(expected));
  });

  test('a comment on the first line stays with its block', () => {
    const after = edited(encode(B), ({ builder, blockAt }) => insertBefore(builder, blockAt('x_y.b'), UNINDENTED));
    expect(after).toBe(encode(file(NEW, B)));
  });
});

test('a formatted block is aligned anew', () => {
  const after = edited('resource "x_y" "a" {\n  id     = 1\n  longer = 2\n}\n', ({ builder, blockAt }) =>
    removeLines(builder, blockAt('x_y.a').attributes.get('longer')),
  );
  expect(after).toBe(A);
});

test('in a block with a layout of its own, only new lines are laid out', () => {
  const after = edited('resource "x_y" "a" {\n\tid=1\n}\n', ({ builder, blockAt }) =>
    addAttribute(builder, blockAt('x_y.a'), 'n = 1'),
  );
  expect(after).toBe('resource "x_y" "a" {\n\tid=1\n\n  n = 1\n}\n');
});

test('the same replacement twice counts once', () => {
  const after = edited(A, ({ builder, blockAt }) => {
    const id = blockAt('x_y.a').attributes.get('id');
    replace(builder, id, 'id = 2');
    replace(builder, id, 'id = 2');
  });
  expect(after).toBe(A.replace('1', '2'));
});
