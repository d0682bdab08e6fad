import { expect, test } from 'vitest';
import { recordedErrors } from '../../testing/cases.js';
import { diagnosisOf } from '../../testing/source.js';
import { parseCycleErrors } from './read.js';

test.each(recordedErrors())('$name', async ({ text, members: printed, phase }) => {
  const isCall = (member) => /(^|\.)module\.[^.]+$/.test(member);
  const members = [...new Set(printed.map((member) => (isCall(member) ? member : member.replace(/ \(expand.*/, ''))))];
  for (const variant of [
    text,
    text.replaceAll('\n', '  \n'),
    `\uFEFF${text.replace(/\r?\n/g, '\r\n')}`,
    `Initializing...\n${text}\n\nExit code 1\n`,
  ])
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

const ERROR = 'Error: Cycle: module.app["a, b"].aws_instance.web (destroy), aws_security_group.api';

test.each([
  ['a Markdown fence', `\`\`\`\n${ERROR}\n\`\`\``],
  ['a log with a word after it', `${ERROR}\nFailed`],
  ['a box on one line', `╷ │ ${ERROR} │  │  ╵`],
  ['a JSON log', JSON.stringify({ level: 'error', msg: `\n│ ${ERROR}\n│ \n`, rc: 1 })],
  ['a logfmt line', `level=error msg=${JSON.stringify(`╷\n│ ${ERROR}\n╵`)} prefix="live"`],
  ['a workflow command', `${ERROR}\n\n::debug::stderr: ╷%0A│ ${ERROR}%0A│ %0A`],
])('reads every member in %s', (_, text) => {
  expect(parseCycleErrors(text)).toEqual([['module.app["a, b"].aws_instance.web (destroy)', 'aws_security_group.api']]);
});
