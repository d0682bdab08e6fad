import { expect, test } from 'vitest';
import { lineChangesBetween, lineInSource } from './source-lines.js';

const fileOf = (text) => new Map([['main.tf', text]]);

test.each([
  ['added lines', 'a\nb\nc\n', 'a\nx\ny\nb\nz\nc\n', [1, 2, 2, 2, 3, 3]],
  ['removed lines', 'a\nb\nc\nd\ne\n', 'a\nd\nx\ne\n', [1, 4, 5, 5]],
  ['a rewritten last line without its end', 'a\r\nb', 'a\r\nx\r\ny', [1, 2, 2]],
])('each simulated line leads to its line in the source, after %s', (_, source, simulated, lines) => {
  const changes = lineChangesBetween(fileOf(source), fileOf(simulated));
  expect(lines.map((_, i) => lineInSource(changes, { file: 'main.tf', line: i + 1 }))).toEqual(lines);
  expect(lineInSource(changes, { file: 'other.tf', line: 9 })).toBe(9);
});
