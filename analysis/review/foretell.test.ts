import { describe, expect, test } from 'vitest';
import { call, data, moved, reviewed } from '../../testing/review.js';

const T = 'terraform_data';
const planOf = async (before, after) => (await reviewed(before, after)).plan.map((line) => line.replace(`${T}.`, ''));
const OPEN = 'variable "x" {}\nvariable "y" {}\n';
const ignoring = (what) => `lifecycle {\n ignore_changes = ${what}\n}`;
const triggered = (by) => `lifecycle {\n replace_triggered_by = [${by}]\n}`;

describe('an argument, in a root whose variables have no values', () => {
  test.each([
    ['"a"', '"b"', 'replace'],
    ['"v1-${var.x}"', '"v2-${var.x}"', 'replace'],
    ['var.x', '"${var.x}-b"', 'replace'],
    ['merge(var.x, { a = 1 })', 'merge(var.x, { a = 2 })', 'replace'],
    ['var.x', 'merge(var.x, { a = 2 })', 'replace'],
    ['jsonencode({ a = var.x, b = 1 })', 'jsonencode({ a = var.x, b = 2 })', 'replace'],
    ['[for a in var.x : "${a}-1"]', '[for b in var.x : "${b}-2"]', 'replace'],
    ['var.x', 'var.y', 'may-change'],
    ['"a"', 'var.x', 'may-change'],
    ['var.x ? "a" : "b"', 'var.x ? "c" : "b"', 'may-change'],
    ['substr("${var.x}-1", 0, 3)', 'substr("${var.x}-2", 0, 3)', 'may-change'],
    ['"${var.x}-${var.y}"', 'format("%s-%s", var.x, var.y)', undefined],
    ['"${var.x}-${var.y}"', 'join("-", [var.x, var.y])', undefined],
    ['[for a in var.x : a.id]', 'var.x[*].id', undefined],
    ['{ a = 1, b = var.x }', 'merge({ b = var.x }, { a = 1 })', undefined],
    ['"ab"', 'lower("AB")', undefined],
    ['timestamp()', 'timestamp()', undefined],
  ])('%s to %s: %s', async (old, current, action) => {
    const [before, after] = [old, current].map((code) => OPEN + data('a', `triggers_replace = ${code}`));
    expect(await planOf(before, after)).toEqual(action ? [`${action} a`] : []);
  });
});

test.each([
  [
    'a lifted local',
    OPEN + data('a', 'input = "${var.x}!"'),
    `${OPEN}locals { n = "\${var.x}!" }\n${data('a', 'input = local.n # why')}`,
    [],
  ],
  ['a higher count', data('a', 'count = 1'), data('a', 'count = 2'), ['create a[1]']],
  ['an added count', data('a'), data('a', 'count = 2'), ['create a[1]', 'move a[0]']],
  ['a dropped count', data('a', 'count = 2'), data('a'), ['destroy a[1]', 'move a']],
  ['an added switch', OPEN + data('a'), OPEN + data('a', 'count = var.x ? 1 : 0'), ['may-change a[0]']],
  [
    'keys that are not known',
    OPEN + data('a', 'for_each = var.x', 'input = 1'),
    OPEN + data('a', 'for_each = var.x', 'input = 2'),
    ['update a'],
  ],
  [
    'other keys that are not known',
    OPEN + data('a', 'for_each = var.x'),
    OPEN + data('a', 'for_each = var.y'),
    ['may-change a'],
  ],
  [
    'one value of a map',
    data('a', 'for_each = { p = 1, q = 1 }', 'input = each.value'),
    data('a', 'for_each = { p = 1, q = 2 }', 'input = each.value'),
    ['update a["q"]'],
  ],
  [
    'a chain of moves',
    data('a') + data('r', `triggers_replace = ${T}.a.id`),
    data('c') + data('r', `triggers_replace = ${T}.c.id`) + moved(`${T}.b`, `${T}.c`) + moved(`${T}.a`, `${T}.b`),
    ['move c'],
  ],
  [
    'a move by key',
    data('a', 'count = 2'),
    data('a', 'for_each = toset(["p"])') + moved(`${T}.a[0]`, `${T}.a["p"]`),
    ['destroy a[1]', 'move a["p"]'],
  ],
  ['a move to nowhere', data('a'), data('b') + moved(`${T}.a`, `${T}.c`), ['create b', 'destroy c']],
  [
    'a forgotten object',
    data('a') + data('b'),
    `${data('b')}removed {\n from = ${T}.a\n lifecycle { destroy = false }\n}`,
    ['forget a'],
  ],
  ['an import', data('b'), `${data('a') + data('b')}import {\n to = ${T}.a\n id = "i"\n}`, ['may-change a']],
  ['an ignored argument', data('a', 'input = 1'), data('a', 'input = 2', ignoring('[input]')), []],
  [
    'an ignored key',
    data('a', 'input = { p = 1, q = 1 }'),
    data('a', 'input = { p = 2, q = 1 }', ignoring('[input["p"]]')),
    [],
  ],
  [
    'a key that is not ignored',
    data('a', 'input = { p = 1, q = 1 }'),
    data('a', 'input = { p = 1, q = 2 }', ignoring('[input["p"]]')),
    ['update a'],
  ],
  [
    'a trigger',
    data('a', 'input = 1') + data('b', triggered(`${T}.a`)) + data('c', triggered(`${T}.a.id`)),
    data('a', 'input = 2') + data('b', triggered(`${T}.a`)) + data('c', triggered(`${T}.a.id`)),
    ['replace b', 'update a'],
  ],
  [
    'what an update keeps',
    data('a', 'input = 1') + data('b', `input = ${T}.a.id`) + data('c', `input = ${T}.a.output`),
    data('a', 'input = 2') + data('b', `input = ${T}.a.id`) + data('c', `input = ${T}.a.output`),
    ['update a', 'update c'],
  ],
  [
    'another object',
    data('a') + data('b') + data('c', `input = ${T}.a.id`),
    data('a') + data('b') + data('c', `input = ${T}.b.id`),
    ['update c'],
  ],
])('%s', async (_, before, after, plan) => {
  expect(await planOf(before, after)).toEqual(plan);
});

test('a move into a module changes nothing else', async () => {
  const before = OPEN + data('a', 'triggers_replace = var.x') + data('r', `triggers_replace = ${T}.a.id`);
  const after = {
    'main.tf':
      OPEN + call('m', 'v = var.x') + data('r', 'triggers_replace = module.m.id') + moved(`${T}.a`, `module.m.${T}.a`),
    'm/main.tf': `variable "v" { type = string }\noutput "id" { value = ${T}.a.id }\n${data('a', 'triggers_replace = var.v')}`,
  };
  expect(await planOf(before, after)).toEqual(['move module.m.a']);
});

test('a change has its first cause, and no value', async () => {
  const files = (size) => ({
    'main.tf': `variable "size" {}\n${call('m', 'v = "${var.size}-x"')}${data('r', 'input = module.m.id')}`,
    'm/main.tf': `variable "v" {}\noutput "id" { value = ${T}.a.id }\n${data('a', 'triggers_replace = var.v')}`,
    'terraform.tfvars': `# sizes\nsize = "${size}"\n`,
  });
  const { changes } = await reviewed(files('hunter1'), files('hunter2'));
  const firstCause = { node: 'var.size', location: { file: 'terraform.tfvars', line: 2 } };
  expect(changes).toMatchObject([
    { action: 'replace', arguments: ['triggers_replace'], firstCause },
    { action: 'update', firstCause },
  ]);
  expect(changes[1].because).toEqual([
    `${T}.r`,
    'module.m',
    'module.m.output.id',
    `module.m.${T}.a`,
    'module.m.var.v',
    'var.size',
  ]);
  expect(JSON.stringify(changes)).not.toContain('hunter');
});

test('a template that is edited changes what is made from it', async () => {
  const files = (text) => ({
    'main.tf': OPEN + data('a', 'input = templatefile("t.tpl", { x = var.x })'),
    't.tpl': text,
  });
  const { changes } = await reviewed(files('a ${x}'), files('b ${x}'));
  expect(changes).toMatchObject([{ action: 'update', firstCause: { kind: 'file', node: 't.tpl' } }]);
});

test('a read that waits for a change is deferred', async () => {
  const rest = `data "local_file" "f" {\n filename = "f"\n depends_on = [${T}.a]\n}\n${data('b', 'triggers_replace = data.local_file.f.content')}`;
  expect(await planOf(data('a', 'input = 1') + rest, data('a', 'input = 2') + rest)).toEqual(['replace b', 'update a']);
});

describe('with a provider', () => {
  const group = (...lines) => `resource "aws_security_group" "g" {\n${lines.join('\n')}\n}\n`;
  const provider = (line) => `provider "aws" {\n${line}\n}\n${group()}`;
  const version = (text) => `terraform {\n required_providers {\n aws = { version = "${text}" }\n}\n}\n${group()}`;
  const instance = (ids) => `resource "aws_instance" "g" {\n vpc_security_group_ids = ${ids}\n}`;
  test.each([
    [group('name = "a"'), group('name = "b"'), 'replace'],
    [group('tags = { a = 1 }'), group('tags = { a = 2 }'), 'update'],
    [group('tags = { a = 1 }'), group('tags = { a = "1" }'), undefined],
    [group(), group('tags = {}'), undefined],
    [group(), group('revoke_rules_on_delete = false'), 'may-change'],
    [instance('["a", "b"]'), instance('["b", "a"]'), undefined],
    ['resource "random_pet" "p" {}', 'resource "random_pet" "p" { length = 2 }', undefined],
    ['resource "random_pet" "p" {}', 'resource "random_pet" "p" { length = 3 }', 'replace'],
    [provider('region = "a"'), provider('region = "b"'), 'may-change'],
    [provider('max_retries = 1'), provider('max_retries = 2'), undefined],
    [provider(''), provider('default_tags {\n tags = { a = 1 }\n}'), 'update'],
    [version('~> 5.0'), version('~> 6.0'), 'may-change'],
    [version('>= 5.0'), version('>= 5.1'), undefined],
  ])('%s to %s: %s', async (before, after, action) => {
    expect((await reviewed(before, after)).changes.map((change) => change.action)).toEqual(action ? [action] : []);
  });
});

test('a module without source may change with its version', async () => {
  const source = (version) =>
    `module "v" {\n source = "a/b/c"\n version = "${version}"\n}\n${data('a', 'input = module.v.id')}`;
  expect(await planOf(source('1.0.0'), source('2.0.0'))).toEqual(['may-change module.v', 'may-change a']);
});

test('`prevent_destroy` fails the plan only while its block is there', async () => {
  const guarded = (value) => data('a', `triggers_replace = ${value}`, 'lifecycle { prevent_destroy = true }');
  expect((await reviewed(guarded(1), guarded(2))).findings).toMatchObject([
    { rule: 'prevent-destroy', severity: 'error' },
  ]);
  expect((await reviewed(guarded(1), OPEN)).findings).toMatchObject([{ rule: 'prevent-destroy', severity: 'warning' }]);
});

test('a syntax error destroys nothing', async () => {
  const review = await reviewed(data('a') + data('b'), `${data('a')}resource "x" {{`);
  expect(review).toMatchObject({ plan: [], unforetold: expect.any(String) });
});

test('a long chain is followed to its end', async () => {
  const links = Array.from({ length: 1000 }, (_, i) => data(`r${i + 1}`, `triggers_replace = ${T}.r${i}.id`)).reverse();
  const [before, after] = [1, 2].map((value) => links.join('') + data('r0', `triggers_replace = ${value}`));
  expect((await reviewed(before, after)).changes).toHaveLength(1001);
});

test('a cycle that was there changes nothing', async () => {
  const ring = data('c', `input = ${T}.a.id`) + data('a', `input = ${T}.b.id`) + data('b', `input = ${T}.a.id`);
  expect(await planOf(ring, `# edited\n${ring}`)).toEqual([]);
});
