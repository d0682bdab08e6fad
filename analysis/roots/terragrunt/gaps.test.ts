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
  [
    'terraform {\n  before_hook "x" {\n commands = ["plan"]\n execute = ["cp", "${get_env("X")}/more.tf", "."]\n}\n}',
    'warning',
    'This hook',
  ],
  [waitsFor('""'), 'error', 'is empty'],
  ['inputs = { a = local.a }', 'error', '`local.a` is not declared'],
  ['inputs = { a = dependency.a.outputs.id }', 'error', '`dependency.a` is not declared'],
  ['include "e" { path = "../empty.hcl" }\ninputs = include.e.locals', 'error', 'not exposed'],
  ['locals {\n  a = true ? 1 : local.b\n  b = local.a\n}', 'error', 'loop of locals'],
  [`${waitsFor('"../vpc"')}locals { a = try(dependency.x.outputs.id, "") }`, 'error', 'before any `dependency`'],
  ['locals { a = read_terragrunt_config("../env.hcl") }', 'warning', 'not among these files'],
  ['locals { a = find_in_parent_folders("env.hcl") }', 'warning', 'No `env.hcl` is found'],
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

test.each([
  'inputs = { a = try(local.a, 1), b = true ? 1 : dependency.b.outputs.id }',
  'locals { a = read_terragrunt_config("../env.hcl", {}) }',
  'dependency "x" {\n  config_path = ""\n  enabled = false\n}',
  waitsFor('try(read_terragrunt_config("../env.hcl").locals.path, "../vpc")'),
  waitsFor('try(file("path.txt"), "../vpc")'),
  `include { path = "../root.hcl" }\n${waitsFor('"../vpc"')}`,
])('%j is healthy', async (unit) => {
  const root = 'inputs = { id = dependency.x.outputs.id }';
  expect(await check(unit, { 'root.hcl': root })).toMatchObject({ status: 'No cycles', diagnostics: [] });
});

test.each(['"../shared.hcl"', '"../vpc/terragrunt.hcl"'])(
  'a loop through the dependency of %s, which a unit reads',
  async (path) => {
    const files = { 'shared.hcl': waitsFor('"vpc"'), 'vpc/terragrunt.hcl': waitsFor('"../app"') };
    expect((await check(`locals { a = read_terragrunt_config(${path}) }`, files)).status).toBe('1 possible cycle');
  },
);

test('paths may come from `fileset`', async () => {
  const unit = 'dependencies { paths = [for path in fileset("..", "v*/*.hcl") : "../${dirname(path)}"] }';
  expect((await check(unit, { 'vpc/terragrunt.hcl': waitsFor('"../app"') })).status).toBe('1 cycle');
});
