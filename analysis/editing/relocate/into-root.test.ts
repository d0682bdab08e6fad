import { expect, test } from 'vitest';
import { analyse, filesOf } from '../../../testing/source.js';
import { applyEdits, finishEdits, relocateIntoRoot } from '../index.js';

/** Moves every resource and module call named `goes` to `apps`. */
async function relocated(source) {
  const { configuration, firstApply } = (await analyse(filesOf(source), { root: '.' })).subject.evaluated;
  const moved = [...configuration.root.module.declarations.values()].filter(({ name }) => name === 'goes');
  const move = relocateIntoRoot(configuration, firstApply.given.runtime.schemas, new Set(moved), 'apps');
  const files = applyEdits(configuration.files, finishEdits(move.builder));
  const textIn = (isSecond) =>
    [...files]
      .filter(([path]) => path.startsWith('apps/') === isSecond)
      .map(([, text]) => text)
      .join('\n')
      .replace(/\s+/g, ' ');
  return { move, files, first: textIn(false), second: textIn(true) };
}

const STAYING = `
resource "random_pet" "one" {}
resource "random_pet" "some" { count = 2 }
resource "random_shuffle" "order" { input = ["a"] }
resource "random_password" "one" { length = 8 }
resource "random_password" "some" {
  for_each = toset(["a"])
  length   = 8
}
resource "terraform_data" "echo" { input = random_password.one.result }
resource "unheard_of" "x" {}
module "m" {
  source = "./m"
  key    = random_password.one.result
}
`;
const MODULE = `
variable "key" { type = string }
output "url" { value = "https://\${var.key}@host" }
output "zones" { value = toset(["a", "b"]) }
`;
const withInput = (code) =>
  relocated({ 'main.tf': `${STAYING}resource "terraform_data" "goes" {\n input = ${code}\n}\n`, 'm/main.tf': MODULE });

test.each([
  ['random_pet.one.length', 'var.one_length', 'number', false],
  ['random_shuffle.order.result', 'var.order_result', 'list(string)', false],
  ['random_password.one.result', 'var.one_result', 'string', true],
  ['module.m.zones', 'var.m_zones', 'set(string)', false],
  ['module.m.url', 'var.m_url', 'string', true],
  ['terraform_data.echo.input', 'var.echo_input', 'string', true],
  ['terraform_data.echo.output', 'nonsensitive(var.echo_output)', 'string', true],
  ['length(random_pet.some[*].id)', 'length(var.some_id)', 'list(string)', false],
  ['random_pet.some[*].id', '[for item in var.some_id : item]', 'list(string)', false],
  ['random_password.some[lower("A")].result', 'var.some_result[lower("A")]', 'map(string)', true],
  ['random_pet.some.*.id[0]', 'var.some_id[0]', 'list(string)', false],
  ['unheard_of.x.endpoint', 'var.x_endpoint', 'any', false],
  ['unheard_of.x.admin_token', 'var.x_admin_token', 'any', true],
])('%s is read as %s, a %s', async (code, read, type, isSensitive) => {
  const { first, second } = await withInput(code);
  expect(second).toContain(`input = ${read} }`);
  expect(second).toContain(`type = ${type} ${isSensitive ? 'sensitive = true ' : ''}}`);
  expect(first.includes('sensitive = true')).toBe(isSensitive);
});

test('no output reads an instance that may not exist', async () => {
  const { first, second } = await withInput('try(random_pet.some[5].id, null)');
  expect(first).toContain('value = random_pet.some[*].id');
  expect(second).toContain('try(var.some_id[5], null)');
});

test('a `for_each` over a resource gets the attributes that it reads, each as sensitive as it was', async () => {
  const { first, second } = await relocated({
    'main.tf': `${STAYING}resource "terraform_data" "goes" {
      for_each = random_password.some
      input    = [each.key, each.value.result]
    }`,
    'm/main.tf': MODULE,
  });
  expect(first).toContain('{ for key, item in random_password.some : key => { result = item.result } }');
  expect(second).toContain('in nonsensitive(var.some) : key => { result = sensitive(item.result) }');
});

test('the relocation lists what left, and each value with its direction', async () => {
  const { move } = await relocated(`
    resource "random_pet" "before" {}
    data "local_file" "motd" { filename = "motd" }
    resource "terraform_data" "goes" { input = [random_pet.before.id, data.local_file.motd.content] }
    resource "terraform_data" "after" { input = terraform_data.goes.id }
  `);
  expect([...move.relocation.moved.keys()]).toEqual(['data.local_file.motd', 'terraform_data.goes']);
  expect(move.relocation.handovers).toEqual([
    { output: 'goes_id', variable: 'goes_id', direction: 'backward' },
    { output: 'before_id', variable: 'before_id', direction: 'forward' },
  ]);
});

test('what only the second root uses leaves the first, with its comments', async () => {
  const { files, second } = await relocated(`
    terraform {
      required_providers {
        tls = { source = "hashicorp/tls" }
      }
    }

    variable "env" {}

    # Keys

    # RSA or ED25519.
    variable "algorithm" {}

    # Names

    locals {
      name  = var.env
      curve = "P256" # for ECDSA
    }

    resource "random_pet" "stays" {
      prefix = local.name
    }

    provider "tls" {}

    # The key.
    resource "tls_private_key" "goes" {
      algorithm   = var.algorithm
      ecdsa_curve = "\${local.curve}\${var.env}"
    } # Never rotated.
  `);
  expect(files.get('main.tf')).toBe(
    filesOf(`
    variable "env" {}

    # Names

    locals {
      name = var.env
    }

    resource "random_pet" "stays" {
      prefix = local.name
    }

    removed {
      from = tls_private_key.goes

      lifecycle {
        destroy = false
      }
    }
  `).get('main.tf'),
  );
  for (const kept of ['# Keys # RSA or', '"P256" # for ECDSA', '# The key.', '# Never rotated.', 'hashicorp/tls'])
    expect(second).toContain(kept);
  expect(second).not.toContain('name = var.env');
});

test('a provider stays too where a module that is not at hand may use it', async () => {
  const { first } = await relocated(`
    provider "tls" {}
    module "unseen" { source = "a/b/c" }
    resource "tls_private_key" "goes" { algorithm = "RSA" }
  `);
  expect(first).toContain('provider "tls"');
});

test('a `moved` block goes with its object, which the state may have under the old address', async () => {
  const { move, first, second } = await relocated(`
    resource "random_pet" "stays" {}
    resource "random_pet" "goes" {}
    moved {
      from = random_pet.old
      to   = random_pet.goes
    }
  `);
  expect(move.formerAddresses).toEqual(['random_pet.old']);
  expect([first, second].map((text) => text.includes(' moved {'))).toEqual([false, true]);
});

test.each([
  ['backend "s3" {\nbucket = "b"\nkey = "prod/net.tfstate"\n}', 'bucket = "b" key = "prod/net-apps.tfstate"'],
  ['backend "s3" {}', 'backend "s3" {}'],
  ['backend "gcs" { bucket = "b" }', 'bucket = "b" prefix = "apps"'],
  ['backend "pg" {}', 'schema_name = "terraform_remote_state-apps"'],
  ['backend "local" { path = "../states/net.tfstate" }', 'path = "../../states/net-apps.tfstate"'],
  [
    'backend "http" {\naddress = "https://h/net"\nlock_address = "https://h/net/lock"\n}',
    'address = "https://h/net-apps" lock_address = "https://h/net-apps/lock"',
  ],
  ['backend "remote" {\nworkspaces { prefix = "net-" }\n}', 'prefix = "net-apps-"'],
  ['cloud {\nworkspaces { name = "net" }\n}', 'name = "net-apps"'],
  ['cloud {\nworkspaces { tags = ["net"] }\n}', 'workspaces { name = "apps" }'],
])('the second root has a state of its own beside %j', async (backend, expected) => {
  const { second } = await relocated(`terraform {\n${backend}\n}\nresource "random_pet" "goes" {}\n`);
  expect(second).toContain(expected);
});

test.each([
  ['holds a relative path', 'resource "local_file" "goes" { filename = "${path.module}/x" }', ''],
  ['finds its files from', 'module "goes" { source = "./m" }', 'locals { motd = file("${path.root}/motd") }'],
  [
    'ephemeral value',
    'module "m" { source = "./m" }\nresource "terraform_data" "goes" { input = module.m.token }',
    'output "token" {\nvalue = "x"\nephemeral = true\n}',
  ],
  [
    'a value of its own',
    `ephemeral "random_password" "p" { length = 8 }
resource "aws_db_instance" "stays" { password_wo = ephemeral.random_password.p.result }
resource "aws_ssm_parameter" "goes" { value_wo = ephemeral.random_password.p.result }`,
    '',
  ],
  [
    'a trigger cannot cross',
    'resource "random_pet" "a" {}\nresource "random_pet" "goes" {\nlifecycle { replace_triggered_by = [random_pet.a] }\n}',
    '',
  ],
])('a move is refused with "%s"', async (reason, main, module) => {
  await expect(relocated({ 'main.tf': main, 'm/main.tf': module })).rejects.toThrow(reason);
});

test.each([
  ['workspace', 'workspace_url', 'workspace_url'],
  ['adb-lakehouse-uc-metastore', 'access_connector_principal_id', 'metastore_access_connector_principal_id'],
])('a value of `module.%s` is named in whole words, each once', async (call, output, expected) => {
  const { move } = await relocated({
    'main.tf': `module "${call}" { source = "./m" }\nresource "terraform_data" "goes" { input = module.${call}.${output} }\n`,
    'm/main.tf': `output "${output}" { value = "x" }\n`,
  });
  expect(move.values.map(({ variable }) => variable)).toEqual([expected]);
});

test('a first output is not put among the variables', async () => {
  const { files } = await relocated({
    'main.tf': 'resource "terraform_data" "goes" { input = random_pet.a.id }\nresource "random_pet" "a" {}\n',
    'variables.tf': 'variable "a" {}\n',
  });
  expect(files.get('main.tf')).toContain('output "a_id"');
});

test('`one` of no instances stays a null without a type', async () => {
  expect((await withInput('one(random_pet.some[*].id)')).second).toContain('one([for item in var.some_id : item])');
});

test('a relative path in a local value counts like one in the argument', async () => {
  const source = 'locals { name = "a.txt" }\nresource "local_file" "goes" { filename = local.name }\n';
  await expect(relocated(source)).rejects.toThrow('holds a relative path');
});
