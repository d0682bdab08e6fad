import { expect, test } from 'vitest';
import { withEditorText } from './file-text.js';

test.each([
  ['\uFEFFa\r\nb\nc\r\n', 'a\nbx\nc\n', '\uFEFFa\r\nbx\nc\r\n'],
  ['a\r\nb\nc\r\n', 'a\nb\nc\nnew\n', 'a\r\nb\nc\r\nnew\r\n'],
  ['a\r\nb\nc\r\n', 'a\nb1\n2\nc\n', 'a\r\nb1\n2\nc\r\n'],
  ['a\r\nb\r\n', 'ab\n', 'ab\r\n'],
  ['\uFEFFa\n', 'b\n', '\uFEFFb\n'],
])('typing in %j leaves the other bytes alone', (file, edited, expected) => {
  expect(withEditorText(file, edited)).toBe(expected);
});
