import { expect, test } from 'vitest';
import { findingsOf } from '../../testing/source.js';

const NETWORK = `
  terraform {
    backend "gcs" {
      bucket = "states"
      prefix = "network"
    }
  }
  output "vpc_id" { value = "vpc-1" }
`;

const reading = (code, settings = '', others = {}) => ({
  'network/main.tf': NETWORK,
  'app/main.tf': `
    ${code}
    variable "on" {}
    data "terraform_remote_state" "net" {
      backend = "gcs"
      config  = { bucket = "states", prefix = "network" }
      ${settings}
    }
  `,
  ...others,
});

const missing = (source, root = 'app') => findingsOf('missing-output', source, { root });
const OUTPUTS = 'data.terraform_remote_state.net.outputs';
const WRONG = `output "x" { value = ${OUTPUTS}.vpc_ids }`;

test.each(['app', '*'])('is an error at its line, seen from %s', async (root) => {
  expect(await missing(reading(WRONG), root)).toMatchObject([
    {
      severity: 'error',
      location: { file: 'app/main.tf', line: 1 },
      message: expect.stringMatching(/`vpc_ids`, which `network` does not have.*Did you mean `vpc_id`/),
    },
  ]);
});

test('follows a local that stands for the outputs, and an index', async () => {
  const code = `locals {\n net = ${OUTPUTS}\n x = local.net["zone"]\n y = local.net.vpc_id\n }`;
  expect(await missing(reading(code))).toMatchObject([{ node: 'local.x', location: { line: 3 } }]);
});

test.each([
  ['try', reading(`output "x" { value = try(${OUTPUTS}.zone, null) }`)],
  ['lookup', reading(`output "x" { value = lookup(${OUTPUTS}, "zone", null) }`)],
  ['a condition', reading(`output "x" { value = var.on ? ${OUTPUTS}.zone : null }`)],
  ['no instances', reading(`resource "terraform_data" "x" {\n count = 0\n input = ${OUTPUTS}.zone\n }`)],
  ['defaults', reading(WRONG, 'defaults = { vpc_ids = [] }')],
  ['defaults that cannot be told', reading(WRONG, 'defaults = var.on')],
  ['a broken file', reading(WRONG, '', { 'network/more.tf': 'output "vpc_ids" {{' })],
  ['two roots with that state', reading(WRONG, '', { 'twin/main.tf': NETWORK })],
])('is silent with %s', async (_, source) => {
  expect(await missing(source)).toEqual([]);
});

const units = (settings, value = 'dependency.net.outputs.zone') => ({
  'network/terragrunt.hcl': '',
  'network/main.tf': 'output "vpc_id" { value = "vpc-1" }',
  'app/main.tf': 'variable "zone" {}',
  'app/terragrunt.hcl': `
    inputs = { zone = ${value} }
    dependency "net" {
      config_path = "../network"
      ${settings}
    }
  `,
});

const MOCKS = 'mock_outputs = { zone = "a" }';

test.each(['', MOCKS])('a unit fails once its dependency has outputs: %s', async (settings) => {
  expect(await missing(units(settings))).toMatchObject([{ location: { file: 'app/terragrunt.hcl', line: 1 } }]);
});

const allowed = (commands) =>
  `${MOCKS}\nmock_outputs_merge_with_state = true\nmock_outputs_allowed_terraform_commands = ${commands}`;

test('a mock that only a plan may use does not save the apply', async () => {
  const findings = await missing(units(allowed('["validate", "plan"]')));
  expect(findings).toMatchObject([{ message: expect.stringContaining('`terragrunt apply`') }]);
});

test.each([
  ['mocks that an apply may use', units(allowed('["plan", "apply"]'))],
  ['mocks for an empty list of commands', units(allowed('[]'))],
  ['mocks for commands that cannot be told', units(allowed('["plan", run_cmd("x")]'))],
  [
    'commands that a deep merge adds',
    {
      ...units(`${allowed('["plan"]')}\n}\ninclude "root" {\npath = "../root.hcl"\nmerge_strategy = "deep"`),
      'root.hcl': `dependency "net" {\nconfig_path = "../network"\n${allowed('["apply"]')}\n}`,
    },
  ],
  ['merged mocks', units(`${MOCKS}\nmock_outputs_merge_strategy_with_state = "shallow"`)],
  ['skipped outputs', units(`${MOCKS}\nskip_outputs = true`)],
  ['a disabled block', units(`${MOCKS}\nenabled = false`)],
  ['try', units('', 'try(dependency.net.outputs.zone, "a")')],
  [
    'a source that may be another',
    { ...units(''), 'network/terragrunt.hcl': 'terraform { source = run_cmd("x") == "" ? "." : "tfr:///a/b/c" }' },
  ],
  ['a module that is not here', { ...units(''), 'network/terragrunt.hcl': 'terraform { source = "tfr:///a/b/c" }' }],
])('is silent on a unit with %s', async (_, source) => {
  expect(await missing(source)).toEqual([]);
});

test.each([
  ['', '', 1],
  ['', 'type = any', 1],
  ['', 'type = object({ nope = optional(string) })', 0],
  ['count = 0', '', 0],
])('all the outputs, passed to a module with "%s" whose variable has "%s"', async (call, variable, count) => {
  const source = {
    'network/main.tf': 'terraform {\n backend "local" {}\n }\n output "id" { value = 1 }',
    'app/main.tf': `
      data "terraform_remote_state" "net" {
        backend = "local"
        config  = { path = "../network/terraform.tfstate" }
      }
      module "m" {
        source = "./m"
        net    = data.terraform_remote_state.net.outputs
        ${call}
      }
    `,
    'app/m/main.tf': `variable "net" { ${variable} }\nlocals { nope = var.net.nope }`,
  };
  expect(await missing(source)).toHaveLength(count);
});
