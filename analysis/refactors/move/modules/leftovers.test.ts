import { expect, test } from 'vitest';
import { block, call, moving, output, resource, variable } from '../../../../testing/moves.js';

const OUT = 'module.m.terraform_data.a --into ';

test('a module that is left empty goes with its call, and the waits for it follow what left', async () => {
  const { code, safety, costs } = await moving(
    {
      'main.tf':
        resource('pre') + call('m', 'depends_on = [terraform_data.pre]') + resource('z', 'depends_on = [module.m]'),
      'm/main.tf': block('terraform', 'required_version = ">= 1.4"') + resource('a'),
    },
    OUT,
  );
  expect([safety, costs, code('m/main.tf').trim()]).toEqual(['safe', [], '']);
  expect(code('main.tf')).not.toContain('module "m"');
  expect(code('main.tf')).toContain('"z" { depends_on = [terraform_data.a] }');
  expect(code('main.tf')).toContain('"a" { depends_on = [terraform_data.pre] }');
});

test.each([
  ['a `moved` block', call('m'), block('moved', 'from = terraform_data.old', 'to = terraform_data.a')],
  ['an output that is read', call('m') + output('o', 'module.m.n'), output('n', '1')],
  ['a comment on its call', `# Ask before you touch this.\n${call('m')}`, ''],
])('%s keeps an emptied module', async (_, root, rest) => {
  const { code, costs } = await moving({ 'main.tf': root, 'm/main.tf': resource('a') + rest }, OUT);
  expect(code('main.tf')).toContain('module "m"');
  expect(costs).toEqual(['`module.m` has no resource left.']);
});

test('an alias that only what leaves has used is no longer asked for or handed in', async () => {
  const pet = (name) => block(`resource "random_pet" "${name}"`, `provider = random.${name}`);
  const entry = 'random = {\nsource = "hashicorp/random"\nconfiguration_aliases = [random.a, random.b]\n}';
  const source = {
    'main.tf':
      block('provider "random"', 'alias = "x"') +
      call('m', 'providers = {\nrandom.a = random.x\nrandom.b = random.x\n}'),
    'm/main.tf': block('terraform', `required_providers {\n${entry}\n}`) + pet('a') + pet('b') + resource('stays'),
  };
  const one = await moving(source, 'module.m.random_pet.a --into ');
  expect(one.code('m/main.tf')).toContain('configuration_aliases = [random.b]');
  expect(one.code('main.tf')).toContain('providers = { random.b = random.x }');
  const both = await moving(source, 'module.m.random_pet.a module.m.random_pet.b --into ');
  expect(both.code('m/main.tf') + both.code('main.tf')).not.toMatch(/configuration_aliases|providers = /);
});

test.each([
  'triggers_replace = [for f in fileset(path.module, "*") : "${path.module}/${f}"]',
  'provisioner "local-exec" {\nwhen = destroy\ncommand = "cd ${path.module} && ${path.module}/bin/bye"\n}',
])('it is proved in both directions that %s finds the same files', async (line) => {
  const inwards = await moving(resource('a', line), 'terraform_data.a --into module.m');
  const outwards = await moving({ 'main.tf': call('m'), 'm/main.tf': resource('a', line) + resource('b') }, OUT);
  expect([inwards.safety, outwards.safety]).toEqual(['safe', 'safe']);
});

test('a default of null leaves its module with its type', async () => {
  const module = variable('v', 'type = string', 'default = null') + resource('a', 'input = var.v');
  expect((await moving({ 'main.tf': call('m'), 'm/main.tf': module }, OUT)).safety).toBe('safe');
});

test('a long name keeps the attribute that it stands for', async () => {
  const name = 'read_replica_connection_string_of_the_orders_database';
  const source = resource(name) + output('o', `terraform_data.${name}.id`);
  const { code } = await moving(source, `terraform_data.${name} --into module.x`);
  expect(code('main.tf')).toMatch(/module\.x\.read_replica_\w+_id /);
});

test('a new module does not go beside modules that are not there', async () => {
  const source = block('module "far"', 'source = "./cloned/far"') + resource('a');
  expect((await moving(source, 'terraform_data.a --into module.x')).files.has('modules/x/main.tf')).toBe(true);
});

test('a `.tf` file that a `.tofu` file hides is not left naming the old address', async () => {
  const reader = output('o', 'terraform_data.a.id');
  const source = { 'main.tf': resource('a'), 'o.tf': reader, 'o.tofu': reader };
  expect((await moving(source, 'terraform_data.a --to terraform_data.b')).refusal).toContain('Terraform reads `o.tf`');
});
