import { expect, test } from 'vitest';
import { block, call, moving, resource } from '../../../../testing/moves.js';

const NEW = 'modules/x/versions.tf';
const pet = (name, ...lines) => block(`resource "random_pet" "${name}"`, ...lines);
const requiring = (name, source) => block('terraform', `required_providers {\n${name} = { source = "${source}" }\n}`);
const ALIAS = block('provider "random"', 'alias = "b"');

test('an alias is handed in, with a map that names every provider and a root that declares them', async () => {
  const source = ALIAS + pet('a', 'provider = random.b') + block('resource "null_resource" "n"') + resource('t');
  const { code, safety } = await moving(source, 'random_pet.a null_resource.n terraform_data.t --into module.x');
  expect(safety).toBe('safe');
  expect(code('main.tf')).toContain('providers = { null = null random.b = random.b }');
  expect(code('versions.tf')).toContain('null = { source = "hashicorp/null" }');
  expect(code(NEW)).toContain('random = { source = "hashicorp/random" configuration_aliases = [random.b] }');
});

test('a provider of another maker is required, for a resource and for a function', async () => {
  const settings = requiring('acme', 'corp/acme');
  const byType = await moving(settings + block('resource "acme_thing" "a"'), 'acme_thing.a --into module.x');
  const byFunction = await moving(
    settings + resource('a', 'input = provider::acme::f(1)'),
    'terraform_data.a --into module.x',
  );
  for (const { code } of [byType, byFunction])
    expect(code('modules/x/main.tf')).toContain('acme = { source = "corp/acme" }');
});

const mapped = (inner) => ({
  'main.tf': ALIAS + call('m', 'providers = { random = random.b }') + pet('outer'),
  'm/main.tf': requiring('random', 'hashicorp/random') + pet('stays') + inner,
  'm/n/main.tf': pet('deep'),
});

test('what leaves names the configuration that its call handed in', async () => {
  const one = await moving(mapped(pet('a', 'length = 1') + call('n')), 'module.m.random_pet.a --to random_pet.a');
  expect(one.code('main.tf')).toContain('"a" { provider = random.b length = 1 }');
  const whole = await moving(mapped(call('n')), 'module.m.module.n --to module.n');
  expect(whole.code('main.tf')).toContain('source = "./m/n" providers = { random = random.b }');
});

test('what arrives keeps a default that is not the one of its new module', async () => {
  const { code } = await moving(mapped(call('n')), 'random_pet.outer --into module.m');
  expect(code('main.tf')).toContain('providers = { random = random.b, random.root = random }');
  expect(code('m/main.tf')).toContain('configuration_aliases = [random.root]');
  expect(code('m/main.tf')).toContain('provider = random.root');
});
