import { expect, test } from 'vitest';
import { block, call, moving, resource } from '../../../../testing/moves.js';

const A = 'terraform_data.a';
const withModule = (main, inner = resource('b')) => ({ 'main.tf': resource('a') + main, 'm/main.tf': inner });
const twice = withModule(call('m') + block('module "n"', 'source = "./m"'));
const configured = block('provider "aws"', 'region = "eu-west-1"') + block('resource "aws_vpc" "v"');

test.each([
  ['shares its source with `module.n`', twice, `${A} --into module.m`],
  ['shares its source with `module.n`', twice, 'module.m.terraform_data.b --to terraform_data.b'],
  ['has `count`', withModule(call('m', 'count = 1')), `${A} --into module.m`],
  ['two of `terraform_data.a`', withModule(call('m'), resource('a')), `${A} --into module.m`],
  ['cannot go into itself', withModule(call('m')), 'module.m --into module.m.module.inner'],
  ['downloaded or missing', resource('a') + block('module "m"', 'source = "x/y/z"'), `${A} --into module.m`],
  ['override file', { 'main.tf': resource('a'), 'override.tf': resource('a', 'input = 1') }, `${A} --into module.x`],
  [
    'written in JSON',
    { 'main.tf': resource('a'), 'o.tf.json': '{"output": {"o": {"value": "${terraform_data.a.id}"}}}' },
    `${A} --into module.x`,
  ],
  ['is configured in `module.m`', withModule(call('m'), configured), 'module.m.aws_vpc.v --to aws_vpc.v'],
  [
    'reads `module.m` as a whole',
    withModule(call('m') + resource('c', 'input = module.m')),
    'terraform_data.c --into module.m',
  ],
])('it refuses what %s, and says where', async (reason, source, request) => {
  const { refusal, location } = await moving(source, request);
  expect(refusal).toContain(reason);
  expect(location).toBeDefined();
});

test('it refuses a module that another root calls', async () => {
  const caller = block('module "m"', 'source = "../m"');
  const files = { 'one/main.tf': resource('a') + caller, 'two/main.tf': caller, 'm/main.tf': resource('b') };
  expect((await moving(files, `${A} --into module.m`, { root: 'one' })).refusal).toContain('also used by `two`');
});

test('all that `replace_triggered_by` ties has to move', async () => {
  const following = (name, other) => resource(name, `lifecycle {\nreplace_triggered_by = [terraform_data.${other}]\n}`);
  const source = resource('a') + following('b', 'a') + following('c', 'b') + resource('d');
  const { alsoMove } = await moving(source, `${A} --into module.x`);
  expect(alsoMove).toEqual(['terraform_data.b', 'terraform_data.c']);
  expect((await moving(source, `${A} ${alsoMove.join(' ')} --into module.x`)).safety).toBe('safe');
});
