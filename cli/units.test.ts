import { expect, test } from 'vitest';
import { folderWith, unknot } from '../testing/command.js';

const check = (files, ...args) => unknot(['check', ...args], { cwd: folderWith(files) });

test('a top terragrunt.hcl that the units include is no root, and does not hide them', () => {
  const unit = (other) => `include { path = find_in_parent_folders() }\ndependencies { paths = ["../${other}"] }\n`;
  const files = { 'terragrunt.hcl': 'inputs = {}', 'a/terragrunt.hcl': unit('b'), 'b/terragrunt.hcl': unit('a') };
  expect(check(files, '.', '--all-roots').stdout).toMatch(/^1 cycle in 2 roots\n/);
  expect(check(files, '.').stderr).toContain('holds 2 root modules');
});

test('a unit that is checked alone is followed into a stack that is not generated', () => {
  const files = {
    'app/terragrunt.hcl': 'dependencies { paths = ["../live/.terragrunt-stack/db"] }',
    'live/terragrunt.stack.hcl': 'unit "db" {\n  source = "../catalog"\n  path = "db"\n}',
    'catalog/terragrunt.hcl': 'dependencies { paths = ["../../../app"] }',
  };
  expect(check(files, 'app').stdout).toMatch(/^1 cycle/);
  expect(check(files, 'live/terragrunt.stack.hcl').stdout).toMatch(/^1 cycle/);
});

test("TF_VAR_ sets a variable, and a sensitive one's value is not quoted", () => {
  const source = `
    variable "path" { sensitive = true }
    resource "terraform_data" "a" { count = length(file(var.path)) }
    data "terraform_remote_state" "b" {
      backend    = "local"
      depends_on = [terraform_data.a]
    }`;
  const printed = (text) =>
    unknot(['check', '.', '--json'], { cwd: folderWith(text), env: { TF_VAR_path: 'hunter2' } }).stdout;
  expect(printed(source.replace('true', 'false'))).toContain('hunter2');
  expect(printed(source)).not.toContain('hunter2');
});
