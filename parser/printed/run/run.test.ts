import { expect, test } from 'vitest';
import { recordedLog } from '../../../testing/logs.js';
import { readPrinted } from '../index.js';

const printoutOf = (...lines) => readPrinted(lines.join('\n')).printouts.at(-1);
const timesOf = ({ steps }) => steps.map(({ address, start, seconds }) => `${address} ${start}+${seconds}`);
const DONE = 'Apply complete! Resources: 1 added, 0 changed, 0 destroyed.';

const LINES = [
  [0, 'x_y.a: Creating...'],
  [0, 'x_y.b: Creating...'],
  [4, 'x_y.a: Creation complete after 4s [id=a]'],
  [5, 'x_y.c: Modifying... [id=c]'],
  [70, 'x_y.b: Still creating... [1m10s elapsed]'],
  [75, 'x_y.c: Still modifying... [id=c, 01m10s elapsed]'],
  [76, 'x_y.c: Modifications complete after 1m11s [id=c]'],
  [3723, 'x_y.b: Creation complete after 1h2m3s'],
  [3723, DONE],
];
const timeOfDay = (seconds) => new Date(seconds * 1000).toISOString().slice(11, 19);

test('starts follow from durations and order', () => {
  const { run } = printoutOf(...LINES.map(([, line]) => line));
  expect(timesOf(run)).toEqual(['x_y.a 0+4', 'x_y.b 0+3723', 'x_y.c 4+71']);
  expect(run.steps.flatMap(({ began, ended }) => [began, ended])).toEqual([0, 2, 1, 5, 3, 4]);
  expect([run.clock, run.isCutOff]).toEqual(['inferred', undefined]);
});

test("a CI system's times are the clock, past midnight too, unless the output was buffered", () => {
  const { run } = printoutOf(...LINES.map(([time, line]) => `${timeOfDay(86_390 + time)} ${line}`));
  expect([run.clock, ...timesOf(run)]).toEqual(['stamped', 'x_y.a 0+4', 'x_y.b 0+3723', 'x_y.c 5+71']);
  expect(printoutOf(...LINES.map(([, line]) => `10:00:00 ${line}`)).run.clock).toBe('inferred');
});

test('a log without its beginning or its end says so', () => {
  const lines = LINES.map(([, line]) => line);
  const [head, tail] = [printoutOf(...lines.slice(0, 6)).run, printoutOf(...lines.slice(4)).run];
  expect(timesOf(head)).toEqual(['x_y.a 0+4', 'x_y.b 0+70', 'x_y.c 4+70']);
  expect(head.steps.map(({ outcome }) => outcome)).toEqual(['done', 'unfinished', 'unfinished']);
  expect([head.isCutOff, tail.isCutOff, tail.steps.length]).toEqual([true, true, 2]);
});

test('a deposed object has its key, which its last line lacks', () => {
  const { run } = printoutOf(
    'x_y.a (deposed object 1a2b3c4d): Destroying... [id=a]',
    'x_y.a: Destruction complete after 2s',
  );
  expect(run.steps).toMatchObject([{ deposed: '1a2b3c4d', action: 'delete', seconds: 2, outcome: 'done' }]);
});

test('only the reads of an apply are steps', () => {
  const read = (name) => `data.x_y.${name}: Reading...\ndata.x_y.${name}: Read complete after 1s [id=1]`;
  const { run } = printoutOf(read('early'), 'Plan: 1 to add, 0 to change, 0 to destroy.', read('late'), LINES[0][1]);
  expect(run.steps.map(({ address }) => address)).toEqual(['data.x_y.late', 'x_y.a']);
});

test.each([
  '$ terraform apply -parallelism=3 tfplan',
  '+ tofu -chdir=live apply -parallelism 3',
  '##[group]Run terraform apply -auto-approve -parallelism=3',
  '[command]/opt/bin/terraform-bin apply -parallelism=3',
  'Running command terraform with args [apply -input=false --parallelism=3]',
])('%s shows the limit', (command) => {
  expect(printoutOf(command, LINES[0][1]).run.parallelism).toBe(3);
});

test.each(['plain.txt', 'coloured.txt', 'tofu.txt', 'lines.jsonl'])('the error in %s is tied to its step', (name) => {
  const { errors, run } = printoutOf(recordedLog(name));
  const failed = { address: 'terraform_data.migrate', action: 'create' };
  expect(errors).toMatchObject([{ ...failed, place: { file: 'main.tf', line: 45 } }]);
  expect(run.steps.filter(({ outcome }) => outcome !== 'done')).toMatchObject([{ ...failed, outcome: 'failed' }]);
});

test('an error without an address is tied by its block', () => {
  const error = '\nError: no\n\n  on m/main.tf line 1, in resource "x_y" "b":\n   1: resource "x_y" "b" {\n';
  const { errors, run } = printoutOf('x_y.a: Creating...', 'module.m.x_y.b[0]: Creating...', error);
  expect(errors).toMatchObject([{ address: 'module.m.x_y.b[0]', action: 'create' }]);
  expect(run.steps.map(({ outcome }) => outcome)).toEqual(['unfinished', 'failed']);
});

test('an error without a place is tied by the id that it quotes, and mentions the others', () => {
  const { errors } = printoutOf(
    'x_y.word: Destroying... [id=default]',
    'x_y.net: Destroying... [id=net-1234]',
    'x_y.net: Still destroying... [id=ne...34, 10s elapsed]',
    'x_y.host: Destroying... [id=host-77]',
    'x_y.host: Destruction complete after 1s',
    '\nError: deleting network (net-1234): by default it is kept for zone/host-77.',
  );
  expect(errors).toMatchObject([{ address: 'x_y.net', action: 'delete', mentions: ['x_y.host'] }]);
});

test("another program's warning hides no step", () => {
  expect(printoutOf('Warning: Permanently added a host', LINES[0][1]).run.steps).toHaveLength(1);
});
