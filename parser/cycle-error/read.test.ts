import { expect, test } from 'vitest';
import { recordedErrors } from '../../testing/cases.js';
import { diagnosisOf } from '../../testing/source.js';
import { parseCycleErrors } from './read.js';

test.each(recordedErrors())('$name', async ({ text, members: printed, phase }) => {
  const isCall = (member) => /(^|\.)module\.[^.]+$/.test(member);
  const members = [...new Set(printed.map((member) => (isCall(member) ? member : member.replace(/ \(expand.*/, ''))))];
  for (const variant of [text, `\uFEFF${text.replace(/\r?\n/g, '\r\n')}`, `Initializing...\n${text}\n\nExit code 1\n`])
    expect(parseCycleErrors(variant).map((found) => found.toSorted())).toEqual([members.toSorted()]);
  expect((await diagnosisOf({ 'error.txt': text })).cycles).toMatchObject([{ phase, path: [] }]);
});

test('keeps two errors apart, and reads a repeated one once', () => {
  expect(
    parseCycleErrors('Error: Cycle: a.b, a.c\n\nError: Cycle: local.x, local.y\n\nError: Cycle: a.c, a.b\n'),
  ).toHaveLength(2);
});

test('finds nothing in prose about a cycle', () => {
  expect(parseCycleErrors('Cycle: the way that water moves')).toEqual([]);
});
