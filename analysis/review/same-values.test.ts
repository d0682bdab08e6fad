import { expect, test } from 'vitest';
import { data, reviewed } from '../../testing/review.js';

const planAfter = async (source, from, to) => (await reviewed(source, source.replace(from, to))).plan;

test('a change of sensitivity alone may fire a trigger', async () => {
  const watcher = data('b', 'lifecycle { replace_triggered_by = [terraform_data.a] }');
  const source = `variable "v" {\n sensitive = false\n}\n${data('a', 'input = { v = var.v }')}${watcher}`;
  expect(await planAfter(source, 'false', 'true')).toEqual([
    'may-change terraform_data.a',
    'may-change terraform_data.b',
  ]);
});

test.each([
  ['timestamp()', ['may-change terraform_data.a']],
  ['"fixed"', []],
])('%s is no longer ignored', async (value, plan) => {
  const source = data('a', `triggers_replace = ${value}`, 'lifecycle { ignore_changes = [triggers_replace] }');
  expect(await planAfter(source, '[triggers_replace]', '[]')).toEqual(plan);
});

const RANDOM = `resource "random_string" "r" {\n length = 4\n number = false\n}\n${data('a', 'triggers_replace = random_string.r.result')}`;

test('the new name of an argument changes nothing', async () => {
  expect(await planAfter(RANDOM, 'number', 'numeric')).toEqual([]);
});

test('another attribute of the same object may hold the same', async () => {
  expect(await planAfter(RANDOM, '.result', '.id')).toEqual(['may-change terraform_data.a']);
});

test.each([
  ['var.v', ['may-change terraform_data.a']],
  ['{ v = var.v }', ['may-change terraform_data.a']],
  ['join(",", var.v)', []],
])('a tuple becomes a list in %s', async (value, plan) => {
  const source = `variable "v" {\n type = any\n default = ["a"]\n}\n${data('a', `triggers_replace = ${value}`)}`;
  expect(await planAfter(source, 'any', 'list(string)')).toEqual(plan);
});

test('a move to another type is for the provider to decide', async () => {
  const before = 'resource "null_resource" "a" {\n triggers = { v = "1" }\n}\n';
  const after = `${data('a', 'triggers_replace = { v = "1" }')}moved {\n from = null_resource.a\n to = terraform_data.a\n}\n`;
  expect((await reviewed(before, after)).plan).toEqual(['may-change terraform_data.a']);
});
