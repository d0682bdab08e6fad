import { expect, test } from 'vitest';
import { recordedErrors } from '../../testing/cases.js';
import { CYCLE, LOG, PRINTED, VALUE } from '../../testing/printed.js';
import { holdsValues, inputKind, keptOf, parseCycleErrors } from '../index.js';

const MINE = '# mine\nlocals {\n  a = 1\n}\n';

test.each(Object.entries(PRINTED))('%s is not kept, alone or below configuration', (_, text) => {
  expect(holdsValues(inputKind(text))).toBe(true);
  expect(keptOf('main.tf', text)).toBe('');
  expect(keptOf('main.tf', MINE + text)).toBe(MINE);
});

test('of a log, only the cycle is kept', () => {
  expect(inputKind(LOG)).toBe('cycle-error');
  expect(keptOf('log.txt', LOG)).toBe(CYCLE);
  expect(keptOf('main.tf', MINE + LOG)).toBe(`${MINE}\n${CYCLE}`);
  expect(keptOf('log.txt', `${VALUE} 10:00:00 ${CYCLE}`)).toBe(CYCLE);
  expect(keptOf('log.txt', `# ${VALUE}\n${CYCLE}`)).toBe(CYCLE);
});

test.each(recordedErrors())('what is kept of $name names the same cycles, and is kept whole', ({ text }) => {
  const kept = keptOf('log.txt', text);
  expect(parseCycleErrors(kept)).toEqual(parseCycleErrors(text));
  expect(keptOf('log.txt', kept)).toBe(kept);
});

test.each([
  ['a bare error', 'log.txt', `╷\n│ ${CYCLE}╵\n`],
  ['comments that quote Terraform', 'main.tf', `# ${CYCLE}# Plan: 1 to add\n/*\nError: Invalid\n*/\n${MINE}`],
  ['a comment alone', 'main.tf', `# about ${CYCLE}`],
  ['a heredoc that quotes it', 'main.tf', 'locals {\n  a = <<E\nError: none\nOutputs:\nE\n}\n'],
  ['a block made from `state show`', 'main.tf', '# x_y.a:\nresource "x_y" "a" {\n    arn = "a"\n}\n'],
  ['a sensitive output in JSON', 'a.tf.json', '{"output":{"a":{"sensitive":true,"type":"string","value":"x"}}}'],
  ['a CloudFormation template', 'stack.yaml', 'Resources: {}\nOutputs:\n  Url:\n    Value: x\n'],
  ['a template of a message', 'mail.tftpl', 'Error: ${reason}\n\nError: none\nBye\n'],
  ['a script', 'run.sh', 'echo "Error: no luck"\n'],
  ['half a block', 'main.tf', 'resource "x_y" "a" {\n  b = '],
])('%s is kept whole', (_, path, text) => {
  expect(keptOf(path, text)).toBe(text);
});

test('a bare value is not kept as configuration, but is as data', () => {
  const value = '{"host":"db","password":"x"}\n';
  expect([keptOf('main.tf', value), keptOf('data.json', value)]).toEqual(['', value]);
});

test('a broken block is kept, whatever its heredoc says', () => {
  const text = 'resource "x_y" "a" {\n  a = <<X\nApply complete! Resources: 1 added.\nX\n  b =\n}\n';
  expect(keptOf('main.tf', text)).toBe(text);
});

test('an object of the state is not kept, even without its heading', () => {
  expect(keptOf('main.tf', MINE + PRINTED.show.replace(/^#.*\n/, ''))).toBe(MINE);
});
