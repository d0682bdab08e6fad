import { expect, test } from 'vitest';
import { diagnosisOf } from '../../../testing/source.js';
import { ALL_ROOTS } from '../../index.js';

const check = (unit, more = {}, root = ALL_ROOTS) =>
  diagnosisOf({ 'app/terragrunt.hcl': unit, 'app/main.tf': 'locals {}', 'vpc/terragrunt.hcl': '', ...more }, { root });

const waitsFor = (path) => `dependency "x" { config_path = ${path} }\n`;

test.each([
  ['newfangled {}', 'warning', 'The block `newfangled`'],
  ['newfangled = 1', 'warning', 'The argument `newfangled`'],
  ['terraform {\n  newfangled "x" {}\n}', 'warning', 'The block `newfangled`'],
  ['dependency "x" {\n  config_path = "../vpc"\n  newfangled = 1\n}', 'warning', 'The argument `newfangled`'],
  ['locals { a = newfangled() }', 'warning', 'The function `newfangled`'],
  ['include {\n  path = "../empty.hcl"\n  merge_strategy = "newfangled"\n}', 'warning', '`merge_strategy`'],
  ['include { path = "../nested.hcl" }', 'error', 'itself included'],
  ['dependency "x" {}', 'error', 'needs a `config_path`'],
  [waitsFor('"../vcp"'), 'error', 'no unit'],
  ['dependencies { paths = ["../vcp"] }', 'error', 'no unit'],
  [waitsFor('"../../above"'), 'warning', 'not among these files'],
  [waitsFor('"${get_repo_root()}/live/vpc"'), 'warning', 'top of the repository'],
  [waitsFor('"${get_path_to_repo_root()}/live/vpc"'), 'warning', 'top of the repository'],
  [waitsFor('get_env("VPC")'), 'warning', 'only Terragrunt'],
  [`terraform { source = "\${get_repo_root()}/app" }\n${waitsFor('"../vcp"')}`, 'error', 'no unit'],
  ['terraform {\n  before_hook "x" { execute = ["cp", "${get_env("X")}/more.tf", "."] }\n}', 'warning', 'This hook'],
  ['generate = jsondecode(run_cmd("files"))', 'warning', 'any provider'],
  [
    'generate "p" {\n  path = "p.tf"\n  contents = "provider \\"aws\\" { alias = \\"${run_cmd("a")}\\" }"\n}',
    'warning',
    'any provider',
  ],
])('%j is named', async (unit, severity, words) => {
  const { status, diagnostics } = await check(unit, {
    'empty.hcl': '',
    'nested.hcl': 'include { path = "empty.hcl" }',
  });
  expect({ status, diagnostics }).toMatchObject({
    status: 'Cannot tell',
    diagnostics: [{ severity, message: expect.stringContaining(words) }],
  });
});

test('an ordinary unit has no gap', async () => {
  const root = `
    locals { account = get_aws_account_id() }
    remote_state {
      backend  = "s3"
      generate = { path = "backend.tf", if_exists = "overwrite" }
      config   = { bucket = "state-\${local.account}", key = "\${path_relative_to_include()}/state" }
    }
    generate "provider" {
      path      = "provider.tf"
      if_exists = "overwrite_terragrunt"
      contents  = <<TF
    terraform {
      required_providers {
        aws = { source = "hashicorp/aws", version = "\${get_env("AWS_VERSION")}" }
      }
    }
    provider "aws" {
      allowed_account_ids = ["\${local.account}"]
      max_retries         = \${run_cmd("retries")}
    }
    TF
    }
    errors {
      retry "all" { max_attempts = 2 }
    }
    terraform {
      before_hook "lint" { execute = ["tflint"] }
    }
  `;
  const unit = `include "root" { path = find_in_parent_folders("root.hcl") }\n${waitsFor('"${get_repo_root()}/vpc"')}inputs = { id = dependency.x.outputs.id }`;
  expect(await check(unit, { 'root.hcl': root }, 'app')).toMatchObject({ status: 'No cycles', diagnostics: [] });
});

test('a unit has the gaps in the order of those that it waits for', async () => {
  const { status } = await check(waitsFor('"../vpc"'), { 'vpc/terragrunt.hcl': waitsFor('run_cmd("path")') }, 'app');
  expect(status).toBe('Cannot tell');
});

test.each([
  ['dependencies { paths = ["../vpc"] }\n', '1 possible cycle'],
  [waitsFor('"../vpc"'), '1 cycle'],
])('a loop through an excluded unit with %j', async (wait, status) => {
  const unit = `${wait}exclude {\n  if = true\n  actions = ["all"]\n}\n`;
  expect((await check(unit, { 'vpc/terragrunt.hcl': waitsFor('"../app"') })).status).toBe(status);
});
