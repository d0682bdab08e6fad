import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { unknot } from '../../testing/command.js';
import { repositoryWith, shell } from '../../testing/git.js';
import { data } from '../../testing/review.js';

const run = (cwd, words) => unknot(words.split(' '), { cwd });

const network = `terraform {\n backend "local" {}\n}\n${data('net', 'triggers_replace = "v1"')}
output "id" { value = terraform_data.net.id }
output "name" { value = "net" }`;
const reader = (output) => `data "terraform_remote_state" "net" {
  backend = "local"
  config  = { path = "../net/terraform.tfstate" }
}
${data('app', `input = data.terraform_remote_state.net.outputs.${output}`)}`;

test('the roots that read a changed output are affected, in run order', () => {
  const folder = repositoryWith({
    'app/main.tf': reader('id'),
    'dns/main.tf': reader('name'),
    'net/main.tf': network,
    'old/main.tf': data('old'),
  });
  shell(
    folder,
    `sed -i s/v1/v2/ net/main.tf; rm -r old; mkdir fresh; echo 'resource "null_resource" "n" {}' > fresh/main.tf`,
  );
  const { since, roots } = JSON.parse(run(folder, 'check . --all-roots --since HEAD --json').stdout);
  expect(since.affectedRoots.filter((root) => root !== 'fresh')).toEqual(['net', 'app']);
  expect(since).toMatchObject({ affectedRoots: expect.arrayContaining(['fresh']), deletedRoots: ['old'] });
  expect(roots.find(({ root }) => root === 'app').since.changes).toMatchObject([{ action: 'update' }]);
});

test('a rename leads the report, and `fix --since` mends it', () => {
  const folder = repositoryWith(data('database', 'input = "hunter2"', 'lifecycle { prevent_destroy = true }'));
  shell(folder, 'sed -i s/database/orders/ main.tf');
  const { stdout, status } = run(folder, 'check . --since HEAD --format markdown');
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^## Unknot: 1 to destroy, 1 to create\./)]);
  expect(stdout).not.toContain('hunter2');
  run(folder, 'fix . --since HEAD --write');
  expect(readFileSync(join(folder, 'main.tf'), 'utf8')).toContain('from = terraform_data.database');
  expect(run(folder, 'check . --since HEAD').stdout).toMatch(/^1 moved, nothing else changes\./);
});

test('a plan that `prevent_destroy` refuses fails the check', () => {
  const folder = repositoryWith(data('a', 'triggers_replace = "v1"', 'lifecycle { prevent_destroy = true }'));
  shell(folder, 'sed -i s/v1/v2/ main.tf');
  expect(run(folder, 'check . --since HEAD')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^The plan fails/),
  });
});

test('a unit whose module is missing is affected only if it is edited', () => {
  const unit = (size) => `terraform { source = "tfr:///a/b/c?version=1.0.0" }\ninputs = { size = "${size}" }\n`;
  const folder = repositoryWith({ 'a/terragrunt.hcl': unit('v1'), 'b/terragrunt.hcl': unit('v1') });
  shell(folder, 'sed -i s/v1/v2/ a/terragrunt.hcl');
  expect(JSON.parse(run(folder, 'check . --all-roots --since HEAD --json').stdout).since.affectedRoots).toEqual(['a']);
});
