import { expect, test } from 'vitest';
import { buildConfiguration, standingOf } from '../index.js';

const RELEASE = { provider: 'aws', version: '4.56.0' };
const requiring = (version, name = 'aws') =>
  `terraform {\n required_providers {\n ${name} = { source = "hashicorp/aws", version = "${version}" }\n }\n}\n`;
const lock = (version, host = 'registry.terraform.io') =>
  `provider "${host}/hashicorp/aws" {\n version = "${version}"\n hashes = ["h1:x"]\n}\n`;
const CALL = 'module "shared" { source = "../shared" }\n';

function standing(files, root = '.', folder = root) {
  const configuration = buildConfiguration(new Map(Object.entries(files)), root);
  return standingOf(configuration, configuration.modules.get(folder), RELEASE);
}

test.each([
  ['open', ['', '>= 3', '!= 4.56.0', '~> 4', '~> 4.0', '<= 4.56', '< 4.56.1', '> 4.55', 'new']],
  ['reached', ['~> 4.56.0', '~> 5.1', '>= 4.56', '> 4.56.0', '5.0.0', '4.56.0-beta1', '>= 3, >= 5']],
  ['before', ['~> 3', '~> 3.70', '~> 4.55.0', '< 4.56', '< 4.56.0', '<= 4.55.9', '= 4.9.0', '3.0.0', '>= 3, < 4']],
])('4.56 is %s under %j', (expected, constraints) => {
  for (const constraint of constraints)
    expect(standing({ 'main.tf': requiring(constraint) }), constraint).toBe(expected);
});

test.each([
  ['before', '>= 3', lock('4.55.0')],
  ['reached', '>= 3', lock('4.56.0')],
  ['before', '>= 3', lock('4.9.0', 'registry.opentofu.org')],
  ['reached', '~> 5.0', lock('4.9.0')],
  ['open', '>= 3', 'provider "registry.terraform.io/hashicorp/google" { version = "1.0.0" }'],
  ['open', '>= 3', 'provider {{ version = '],
])('it is %s under %s with the lock file %j', (expected, constraint, text) => {
  expect(standing({ 'main.tf': requiring(constraint), '.terraform.lock.hcl': text })).toBe(expected);
});

test('any module of the root constrains the provider, under any name and in a provider block too', () => {
  expect(standing({ 'a/main.tf': CALL, 'shared/main.tf': requiring('~> 3.0', 'amazon') }, 'a')).toBe('before');
  expect(standing({ 'main.tf': 'provider "aws" { version = "~> 2.0" }' })).toBe('before');
});

test('a shared module answers to the lock file of each caller, and not to its own', () => {
  const files = {
    'new/main.tf': CALL,
    'new/.terraform.lock.hcl': lock('6.0.0'),
    'shared/main.tf': 'locals {}',
    'shared/.terraform.lock.hcl': lock('3.0.0'),
    'old/.terraform.lock.hcl': lock('4.0.0'),
  };
  expect(standing({ ...files, 'old/main.tf': 'locals {}' }, 'new', 'shared')).toBe('reached');
  expect(standing({ ...files, 'old/main.tf': CALL }, 'new', 'shared')).toBe('mixed');
  expect(standing({ ...files, 'old/main.tf': CALL }, 'new')).toBe('reached');
  expect(
    standing({ ...files, 'old/main.tf': 'locals {}', 'bare/main.tf': CALL + requiring('~> 3') }, 'new', 'shared'),
  ).toBe('mixed');
});
