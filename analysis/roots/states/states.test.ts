import { expect, test } from 'vitest';
import { diagnosisOf } from '../../../testing/source.js';
import { ALL_ROOTS } from '../../index.js';

const lines = (settings) => settings.replaceAll('; ', '\n');
const backend = (type, settings) => `terraform {\n  backend "${type}" {\n${lines(settings)}\n}\n}\n`;
const reader = (type, config, more = '') =>
  `variable "open" {}\ndata "terraform_remote_state" "it" {\nbackend = "${type}"\nconfig = {\n${lines(config)}\n}\n${more}\n}\n`;

/** Whether `app` waits for `net`. */
async function outcomeOf(files) {
  const { status, edges } = await diagnosisOf(files, { root: ALL_ROOTS });
  const waits = edges.some(({ from, to }) => from === 'app' && to === 'net');
  if (!waits) return status === 'Cannot tell' ? 'untold' : 'no';
  const back =
    'data "terraform_remote_state" "back" {\nbackend = "local"\nconfig = { path = "../app/terraform.tfstate" }\n}\n';
  const closed = await diagnosisOf({ ...files, 'net/back.tf': back }, { root: ALL_ROOTS });
  return { '1 cycle': 'sure', '1 possible cycle': 'possible' }[closed.status];
}

const S3 = 'bucket = "b"; key = "net"';
const AZURE = 'storage_account_name = "a"; container_name = "c"; key = "net';
const PREFIXED = 'organization = "o"; workspaces {; prefix = "net-"; }';

test.each([
  ['s3', S3, S3, '', 'sure'],
  ['s3', S3, 'bucket = "other"; key = "net"', '', 'no'],
  ['s3', S3, 'bucket = "b"; key = "env:/prod/net"', '', 'sure'],
  ['s3', S3, S3, 'workspace = terraform.workspace', 'sure'],
  ['s3', `${S3}; workspace_key_prefix = "w"`, S3, '', 'sure'],
  ['s3', `${S3}; workspace_key_prefix = "w"`, S3, 'workspace = "prod"', 'no'],
  ['s3', `${S3}; workspace_key_prefix = "w"`, S3, 'workspace = var.open', 'possible'],
  ['s3', 'bucket = "b"; key = "env:/prod/net"', S3, 'workspace = var.open', 'possible'],
  ['s3', `${S3}; endpoints = { s3 = "https://one.test" }`, `${S3}; endpoints = { s3 = "https://two.test" }`, '', 'no'],
  ['s3', 'key = "net"', S3, '', 'possible'],
  ['s3', 'key = "dns"', S3, '', 'no'],
  ['s3', 'bucket = ""; key = "net"', S3, '', 'possible'],
  ['s3', 'bucket = ""; key = ""', S3, '', 'untold'],
  ['s3', 'bucket = "__BUCKET__"; key = "net"', S3, '', 'possible'],
  ['s3', `${S3}; workspace_key_prefix = ""`, 'bucket = "b"; key = "prod/net"', '', 'sure'],
  ['s3', '', S3, '', 'untold'],
  ['s3', S3, 'bucket = var.open; key = "net"', '', 'possible'],
  ['s3', S3, 'bucket = "b"; key = var.open', '', 'untold'],
  ['s3', S3, 'bucket = "other"; key = var.open', '', 'no'],
  ['s3', S3, S3, 'count = var.open', 'possible'],
  ['s3', S3, S3, 'count = 0', 'no'],
  ['gcs', 'bucket = "b"', 'bucket = "b"', '', 'sure'],
  ['gcs', 'bucket = "b"; prefix = "/net/"', 'bucket = "b"; prefix = "net"', 'workspace = "prod"', 'sure'],
  ['gcs', 'bucket = "b"', 'bucket = "b"; prefix = "net"', '', 'no'],
  ['gcs', '', 'bucket = "b"; prefix = "net"', '', 'untold'],
  ['azurerm', `${AZURE}"`, `${AZURE}env:prod"`, '', 'sure'],
  ['remote', PREFIXED, 'organization = "o"; workspaces = { name = "net-prod" }', '', 'sure'],
  ['remote', PREFIXED, 'organization = "o"; workspaces = { prefix = "net-" }', 'workspace = var.open', 'sure'],
  ['remote', PREFIXED, 'hostname = "own.test"; organization = "o"; workspaces = { name = "net-prod" }', '', 'no'],
  ['remote', PREFIXED, 'organization = "o"; workspaces = { prefix = "net-" }', '', 'untold'],
  ['consul', 'path = "net"', 'path = "net"', 'workspace = "prod"', 'sure'],
  ['http', 'address = "https://state.test/net/"', 'address = "https://state.test/net"', '', 'sure'],
  ['kubernetes', 'secret_suffix = "net"', 'secret_suffix = "net"; namespace = "default"', '', 'sure'],
  ['kubernetes', 'secret_suffix = "net"', 'secret_suffix = "net"; namespace = "other"', '', 'no'],
  ['pg', 'conn_str = "postgres://a@db.test/s"', 'conn_str = "postgres://b@db.test/s?sslmode=disable"', '', 'sure'],
  ['pg', 'conn_str = "postgres://db.test/one"', 'conn_str = "postgres://db.test/two"', '', 'no'],
  ['oss', 'bucket = "b"', 'bucket = "b"; prefix = "env:"; key = "terraform.tfstate"', '', 'sure'],
  ['cos', 'bucket = "b"; prefix = "net"', 'bucket = "b"; key = "net/terraform.tfstate"', '', 'sure'],
  ['oci', 'namespace = "n"; bucket = "b"', 'namespace = "n"; bucket = "b"; key = "terraform.tfstate"', '', 'sure'],
  ['local', '', 'path = "${path.module}/../net/terraform.tfstate.d/prod/terraform.tfstate"', '', 'sure'],
  ['local', 'workspace_dir = "all"', 'workspace_dir = "../net/all"', 'workspace = "prod"', 'sure'],
  ['local', '', 'path = "../net/terraform.tfstate"', 'workspace = "prod"', 'no'],
  ['pg', 'conn_str = "postgres://db.test/s"', 'conn_str = "postgres://db.test/s"; table_name = "other"', '', 'no'],
  ['http', 'address = "https://a@state.test/net"', 'address = "https://b@state.test/net"', '', 'sure'],
  ['s3', S3, 'bucket = "b"; key = "other"; newfangled = 1', '', 'untold'],
  ['s3', `${S3}; newfangled = 1`, 'bucket = "b"; key = "other"', '', 'untold'],
  ['newfangled', 'key = "net"', 'key = "net"', '', 'untold'],
])('%s { %s } is read by { %s } %s: %s', async (type, own, config, more, outcome) => {
  expect(await outcomeOf({ 'net/main.tf': backend(type, own), 'app/main.tf': reader(type, config, more) })).toBe(
    outcome,
  );
});

const generated = (key) =>
  `generate "backend" {\n  path = "backend.tf"\n  contents = <<TF\n${backend('s3', `bucket = "b"; key = "${key}"`)}TF\n}\n`;

const remoteState = (key, ifExists) => `remote_state {
  backend  = "s3"
  generate = { path = "backend.tf", if_exists = "${ifExists}" }
  config   = { bucket = "b", key = "${key}" }
}`;

test.each([
  [
    '`remote_state`, which replaces a file',
    { 'net/backend.tf': backend('gcs', ''), 'net/terragrunt.hcl': remoteState('net', 'overwrite') },
    'sure',
  ],
  [
    'a file that `remote_state` skips',
    { 'net/backend.tf': backend('s3', S3), 'net/terragrunt.hcl': remoteState('old', 'skip') },
    'sure',
  ],
  [
    'an override of `remote_state`',
    { 'net/override.tf': backend('s3', S3), 'net/terragrunt.hcl': remoteState('old', 'overwrite') },
    'sure',
  ],
  [
    'an override file',
    { 'net/a_override.tf': backend('s3', S3), 'net/main.tf': backend('s3', 'bucket = "b"; key = "old"') },
    'sure',
  ],
  [
    'a local value',
    { 'net/main.tf': `locals { key = "net" }\n${backend('s3', 'bucket = "b"; key = local.key')}` },
    'sure',
  ],
  ['a generated file', { 'net/terragrunt.hcl': generated('${basename(get_terragrunt_dir())}') }, 'sure'],
  ['a generated file that is known in part', { 'net/terragrunt.hcl': generated('${run_cmd("key")}') }, 'untold'],
  [
    'both a block and `remote_state`',
    {
      'net/main.tf': backend('s3', 'bucket = "b"'),
      'net/terragrunt.hcl': 'remote_state = { backend = "s3", config = { key = "net" } }',
    },
    'sure',
  ],
  ['a template', { 'net/main.tf': 'locals {}', 'net/backend.tf.j2': '{{ backend }}' }, 'untold'],
  ['two roots', { 'net/main.tf': backend('s3', S3), 'twin/main.tf': backend('s3', S3) }, 'possible'],
])('a backend in %s', async (_, files, outcome) => {
  expect(await outcomeOf({ ...files, 'app/main.tf': reader('s3', S3) })).toBe(outcome);
});

test.each([
  ['name = "net"', 'sure'],
  ['tags = ["net"]', 'untold'],
])('a cloud workspace with %s', async (workspaces, outcome) => {
  const files = {
    'net/main.tf': lines(
      `terraform {; cloud {; hostname = "own.test"; organization = "o"; workspaces { ${workspaces} }; }; }`,
    ),
    'app/main.tf': lines('data "tfe_outputs" "net" {; organization = "o"; workspace = "net"; }'),
  };
  expect(await outcomeOf(files)).toBe(outcome);
});
