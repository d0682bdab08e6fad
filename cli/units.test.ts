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

const STAGED = {
  'app/terragrunt.hcl': `
    feature "mesh" { default = false }
    locals { stage = read_terragrunt_config("../\${get_env("STAGE", "dev")}.hcl") }
    dependencies { paths = feature.mesh.value ? ["."] : local.stage.locals.after }`,
  'dev.hcl': 'locals { after = [] }',
  'hunter2.hcl': 'locals { after = ["."] }',
};

test.each([
  [{ STAGE: 'dev', TG_FEATURE: 'other=hunter2' }, 'No cycles'],
  [{ STAGE: 'hunter2' }, 'Cannot tell'],
  [{ TG_FEATURE: 'other=hunter2,mesh=true' }, 'Cannot tell'],
  [{ TG_SOURCE: '/hunter2' }, 'Cannot tell'],
])('with %j in the environment: %s, and no value is printed', (env, status) => {
  const { stdout, stderr } = unknot(['check', 'app', '--json'], { cwd: folderWith(STAGED), env });
  expect(stdout).toContain(`"${status}"`);
  expect(stdout + stderr).not.toContain('hunter2');
});

test("a link is the same whatever Terragrunt's environment holds", () => {
  const cwd = folderWith(STAGED);
  const linkWith = (env) => unknot(['link', 'app', '--base-url', 'https://example.com/', '--tfvars'], { cwd, env });
  const { stdout, stderr } = linkWith({});
  expect(linkWith({ STAGE: 'hunter2' })).toMatchObject({ stdout, stderr });
});

test('`try` catches a search above that finds nothing, once the whole repository is seen', () => {
  const unit = 'dependencies { paths = [try(find_in_parent_folders("vpc"), ".")] }';
  expect(check({ 'app/terragrunt.hcl': unit, '.git/HEAD': '' }, 'app').stdout).toMatch(/^1 cycle/);
  expect(check({ 'app/terragrunt.hcl': unit }, 'app').stdout).toMatch(/^Cannot tell/);
});
