import { expect, test } from 'vitest';
import { diagnosisOf } from '../../../testing/source.js';

/** Terraform rejects it where `n` is more than 1. */
const moduleWith = (count) => `
variable "n" { default = 0 }
variable "tree" {
  type    = any
  default = {}
}
resource "terraform_data" "s" {
  count = ${count}
  provisioner "local-exec" { command = join(",", terraform_data.s[*].id) }
}
`;

async function statusOf(unit, more = {}, { count = 'var.n', variables = [] } = {}) {
  const files = {
    'app/terragrunt.hcl': `terraform {\n  source = "../module"\n}\n${unit}`,
    'module/main.tf': moduleWith(count),
    ...more,
  };
  return (await diagnosisOf(files, { root: 'app', variables })).status;
}

const extra = (settings, commands = '["plan"]') =>
  `terraform {\n source = "../module"\n extra_arguments "x" {\n  commands = ${commands}\n  ${settings}\n}\n}\n`;
const generate = (path, contents) =>
  `generate "x" {\n  path = "${path}"\n  if_exists = "overwrite"\n  contents = ${contents}\n}\n`;
const TWO = { 'app/two.tfvars': 'n = 2' };

test.each([
  ['inputs = { n = 2 }', {}, '1 cycle'],
  ['inputs = { n = get_env("N", 2) }', {}, '1 cycle'],
  ['inputs = { n = get_env("N") }', {}, '1 possible cycle'],
  ['inputs = jsondecode(run_cmd("inputs"))', {}, '1 possible cycle'],
  ['inputs = jsondecode(read_tfvars_file("two.tfvars"))', TWO, '1 cycle'],
  ['inputs = { n = 2 }', { 'app/terraform.tfvars': 'n = 0' }, 'No cycles'],
  ['', { 'app/.auto.tfvars': 'n = 2' }, 'No cycles'],
  [generate('x.auto.tfvars', '"n = 2"'), {}, '1 cycle'],
  [generate('x.auto.tfvars', '"n = ${run_cmd("n")}"'), {}, '1 possible cycle'],
  [generate('x.auto.tfvars', 'run_cmd("n")'), {}, 'Cannot tell'],
  [generate('notes.txt', 'run_cmd("n")'), {}, 'No cycles'],
  [generate('two.tfvars', '"n = 2"') + extra('arguments = ["-var-file", "two.tfvars"]'), {}, '1 cycle'],
  [extra('arguments = ["-var", "n=2"]'), { 'app/terraform.tfvars': 'n = 0' }, '1 cycle'],
  [extra('arguments = ["-var=n=${run_cmd("n")}"]'), {}, '1 possible cycle'],
  [extra('arguments = ["-out=${run_cmd("n")}"]'), {}, 'No cycles'],
  [extra('arguments = [run_cmd("n")]'), {}, 'Cannot tell'],
  [extra('arguments = ["-var=n=2"]', '["destroy"]'), {}, 'No cycles'],
  [extra('arguments = ["-var=n=2"]', '["apply"]'), {}, 'Cannot tell'],
  [extra('arguments = ["-auto-approve"]', '["apply"]'), {}, 'No cycles'],
  [extra('required_var_files = ["two.tfvars"]', 'get_terraform_commands_that_need_vars()'), TWO, '1 cycle'],
  [extra('required_var_files = ["two.tfvars"]'), {}, 'Cannot tell'],
  [extra('optional_var_files = ["${get_terragrunt_dir()}/two.tfvars"]'), TWO, '1 cycle'],
  [extra('optional_var_files = ["${get_terragrunt_dir()}/two.tfvars"]'), {}, 'No cycles'],
  [extra('env_vars = { TF_VAR_n = 2 }') + 'inputs = { n = 0 }', {}, '1 cycle'],
  [extra('env_vars = { TF_CLI_ARGS_plan = "-var n=2" }'), {}, 'Cannot tell'],
])('%j with %j: %s', async (unit, more, status) => {
  expect(await statusOf(unit, more)).toBe(status);
});

test('TF_VAR_ goes before inputs, and env_vars before TF_VAR_', async () => {
  const variables = [{ name: 'n', value: '2', isFromEnvironment: true }];
  expect(await statusOf('inputs = { n = 0 }', {}, { variables })).toBe('1 cycle');
  expect(await statusOf(extra('env_vars = { TF_VAR_n = 0 }'), {}, { variables })).toBe('No cycles');
});

test.each([
  ['deep', '{ tree = { list = [2] } }', '1 cycle'],
  ['shallow', '{ tree = { list = [2] } }', 'No cycles'],
  ['shallow', 'jsondecode(run_cmd("inputs"))', '1 possible cycle'],
])('a %s merge of the inputs %s: %s', async (strategy, inputs, status) => {
  const unit = `include {\n  path = "../root.hcl"\n  merge_strategy = "${strategy}"\n}\ninputs = ${inputs}`;
  const parent = { 'root.hcl': 'inputs = { tree = { list = [1] } }' };
  expect(await statusOf(unit, parent, { count: 'length(var.tree.list) > 1 ? 2 : 0' })).toBe(status);
});

test.each([
  ['"./knot"', '1 cycle'],
  ['"./plain"', 'No cycles'],
  ['run_cmd("part")', 'Cannot tell'],
])("a module's source from the input %s: %s", async (part, status) => {
  const files = {
    'module/main.tf': 'variable "part" { default = "./plain" }\nmodule "part" { source = var.part }\n',
    'module/plain/main.tf': 'locals { a = 1 }',
    'module/knot/main.tf': 'locals {\n  a = local.b\n  b = local.a\n}\n',
  };
  expect(await statusOf(`inputs = { part = ${part} }`, files)).toBe(status);
});
