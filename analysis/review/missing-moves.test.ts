import { expect, test } from 'vitest';
import { call, data, moved, reviewed } from '../../testing/review.js';

const T = 'terraform_data';
const inner = (name = 'a') => `variable "v" { default = 1 }\n${data(name, 'input = var.v')}${data('z')}`;
const withModule = (root, name) => ({ 'main.tf': root, 'm/main.tf': inner(name) });
const pair = (a, b) => data(a, 'input = "p"') + data(b, `triggers_replace = ${T}.${a}.id`);
const byCount = data('a', 'count = 2', 'input = ["p", "q"][count.index]');

test.each([
  ['a rename', data('a', 'input = 1'), data('b', 'input = 1'), ['a > b']],
  ['two that depend on each other', pair('a', 'b'), pair('c', 'd'), ['a > c', 'b > d']],
  ['all instances', data('a', 'count = 3'), data('b', 'count = 3'), ['a > b']],
  [
    'keys that are not known',
    `variable "x" {}\n${data('a', 'for_each = var.x')}`,
    `variable "x" {}\n${data('b', 'for_each = var.x')}`,
    ['a > b'],
  ],
  [
    'count to for_each',
    byCount,
    data('a', 'for_each = toset(["q", "p"])', 'input = each.key'),
    ['a[0] > a["p"]', 'a[1] > a["q"]'],
  ],
  [
    'a renamed key',
    data('a', 'for_each = { p = 1, q = 2 }', 'input = each.value'),
    data('a', 'for_each = { p = 1, r = 2 }', 'input = each.value'),
    ['a["q"] > a["r"]'],
  ],
  [
    'an added for_each',
    data('a', 'input = "p"'),
    data('a', 'for_each = toset(["p", "q"])', 'input = each.key'),
    ['a > a["p"]'],
  ],
  ['a rename with a count', data('a', 'input = 1'), data('b', 'count = 1', 'input = 1'), ['a > b[0]']],
  ['into a module', data('a', 'input = 1'), withModule(call('m')), ['a > module.m.a']],
  ['out of a module', withModule(call('m')), data('a', 'input = 1') + data('z'), ['module.m.a > a', 'module.m.z > z']],
  ['a renamed call', withModule(call('m')), withModule(call('n')), ['module.m > module.n']],
  ['a call that gets a count', withModule(call('m')), withModule(call('m', 'count = 1')), ['module.m > module.m[0]']],
  [
    'inside a module that is called twice',
    withModule(call('m') + call('n')),
    withModule(call('m') + call('n'), 'b'),
    ['a > b'],
  ],
  ['inside a renamed call', withModule(call('m')), withModule(call('n'), 'b'), ['module.m > module.n', 'a > b']],
])('%s', async (_, before, after, blocks) => {
  const { fixes, fixed } = await reviewed(before, after);
  expect(fixes).toMatchObject([{ kind: 'add-moved', safety: 'safe', resolves: true }]);
  const text = [...fixed().values()].join('').replaceAll(`${T}.`, '');
  const written = [...text.matchAll(/from = (.*)\n {2}to {3}= (.*)/g)].map(([, from, to]) => `${from} > ${to}`);
  expect(written.sort()).toEqual(blocks.sort());
  expect((await reviewed(before, fixed())).plan.filter((line) => !/^(move|create)/.test(line))).toEqual([]);
});

test.each([
  [
    'a rename with an edit',
    data('a', 'input = 1', 'triggers_replace = 1'),
    data('b', 'input = 2', 'triggers_replace = 1'),
  ],
  ['a new key that nothing reads', data('a', 'for_each = toset(["p"])'), data('a', 'for_each = toset(["q"])')],
  ['instances that are alike', data('a', 'count = 2'), data('a', 'for_each = toset(["p", "q"])')],
])('%s is a guess', async (_, before, after) => {
  expect((await reviewed(before, after)).fixes).toMatchObject([{ safety: 'unverified', resolves: true }]);
});

test.each([
  [
    'another member of a call, though a part of it is the same',
    ...['p', 'q'].map((key) => ({
      'main.tf': call('m', `for_each = toset(["${key}"])`, 'v = each.value'),
      'm/main.tf': `variable "v" {}\n${data('user', 'triggers_replace = var.v')}${data('password')}`,
    })),
  ],
  ['objects with nothing in common', data('a', 'input = 1'), data('b', 'input = 2')],
  [
    'what would be replaced anyway',
    data('a', 'input = 1', 'triggers_replace = 1'),
    data('b', 'input = 1', 'triggers_replace = 2'),
  ],
  [
    'another member of a set',
    data('a', 'for_each = toset(["p"])', 'input = each.key'),
    data('a', 'for_each = toset(["q"])', 'input = each.key'),
  ],
])('%s: no warning', async (_, before, after) => {
  expect((await reviewed(before, after)).findings).toEqual([]);
});

test.each([
  ['a misspelt start', '', ['bb', 'c'], ['b c']],
  ['a block that is backwards', '', ['c', 'b'], ['b c']],
  [
    'an old block that was given the new name',
    moved('terraform_data.a', 'terraform_data.b'),
    ['a', 'c'],
    ['a b', 'b c'],
  ],
])('%s is corrected, and gets no rival', async (_, old, [from, to], ends) => {
  const { fixed } = await reviewed(
    data('b') + old,
    data('c') + moved(`terraform_data.${from}`, `terraform_data.${to}`),
  );
  const written = [...fixed().values()].join().matchAll(/from = \w+\.(\w+)\s+to += \w+\.(\w+)/g);
  expect([...written].map(([, a, b]) => `${a} ${b}`).sort()).toEqual(ends);
});

test('a deleted block with `prevent_destroy` is named by its old line', async () => {
  const { findings } = await reviewed(data('a') + data('b', 'lifecycle { prevent_destroy = true }'), data('a'));
  expect(findings).toMatchObject([{ span: undefined, message: expect.stringContaining('main.tf:5') }]);
});
