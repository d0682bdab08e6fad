import { expect, test } from 'vitest';
import { diagnosisOf } from '../../../testing/source.js';
import { ALL_ROOTS } from '../../index.js';

const feature = (value) => `feature "mesh" { default = ${value} }\n`;
const BLOCK = 'dependency "b" {\n  config_path = "../b"\n  enabled = feature.mesh.value\n}\n';
const LIST = 'dependencies { paths = feature.mesh.value ? ["../b"] : [] }\n';

test.each([
  [false, true, BLOCK, '1 cycle'],
  [true, false, BLOCK, '1 cycle'],
  [false, false, BLOCK, 'No cycles'],
  [false, true, LIST, 'No cycles'],
])('a feature is %s in an included file and %s in the unit, for %j: %s', async (included, own, wait, status) => {
  const files = {
    'root.hcl': feature(included) + wait,
    'a/terragrunt.hcl': `include { path = "../root.hcl" }\n${feature(own)}`,
    'b/terragrunt.hcl': 'dependency "a" { config_path = "../a" }',
  };
  expect((await diagnosisOf(files, { root: ALL_ROOTS })).status).toBe(status);
});

test("a unit's default reaches the inputs of an included file", async () => {
  const files = {
    'root.hcl': 'feature "n" { default = 1 }\ninputs = { n = feature.n.value }',
    'a/terragrunt.hcl': 'include { path = "../root.hcl" }\nfeature "n" { default = 2 }',
    'a/main.tf': `
      variable "n" {}
      resource "terraform_data" "s" {
        count = var.n
        provisioner "local-exec" { command = join(",", terraform_data.s[*].id) }
      }`,
  };
  expect((await diagnosisOf(files, { root: 'a' })).status).toBe('1 cycle');
});
