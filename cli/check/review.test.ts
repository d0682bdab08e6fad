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

function sinceAfter(files, command, flags = '') {
  const folder = repositoryWith(files);
  shell(folder, command);
  return JSON.parse(run(folder, `check . --since HEAD --json${flags}`).stdout).since;
}

test.each([
  ['binary', 'a\0'],
  ['large', 'a'.repeat(300_000)],
])('an edit of a %s file is seen', (_, text) => {
  const files = { 'main.tf': data('a', 'triggers_replace = filesha256("a.zip")'), 'a.zip': text };
  expect(sinceAfter(files, 'echo b >> a.zip').changes).toMatchObject([{ action: 'replace' }]);
  expect(sinceAfter(files, 'mv a.zip b.zip; sed -i s/a.zip/b.zip/ main.tf').changes).toEqual([]);
});

test('an edited script may change what reads its result', () => {
  const source = `data "external" "e" { program = ["sh", "s.sh"] }\n${data('a', 'triggers_replace = data.external.e.result')}`;
  const { changes } = sinceAfter({ 'main.tf': source, 's.sh': 'one' }, 'echo two > s.sh');
  expect(changes).toMatchObject([{ action: 'may-change', mayDestroy: true }]);
});

test('an edited variable file that is not given is named', () => {
  const files = { 'main.tf': `variable "n" {}\n${data('a', 'count = var.n')}`, 'env/prod.tfvars': 'n = 1\n' };
  const edit = 'echo "n = 0" > env/prod.tfvars';
  expect(sinceAfter(files, edit)).toMatchObject({ caveats: [expect.stringContaining('env/prod.tfvars')] });
  expect(sinceAfter(files, edit, ' --var-file env/prod.tfvars')).toMatchObject({
    caveats: [],
    changes: [{ action: 'destroy' }],
  });
});

const backend = (key) => `terraform {\n backend "s3" {\n bucket = "b"\n key = "${key}"\n }\n}\n`;

test.each([
  ['sed -i s/first/other/ a/main.tf', 'names another state'],
  ['cp -r a c', 'names the state of `a`'],
  ['mv a c', 'Nothing changes'],
  ['tail -n 3 a/main.tf >> b/main.tf; sed -i 7,9d a/main.tf', 'Moved from `a` to `b`'],
])('what becomes of the state after %s', (command, words) => {
  const folder = repositoryWith({ 'a/main.tf': backend('first') + data('x'), 'b/main.tf': backend('second') });
  shell(folder, command);
  expect(run(folder, 'check . --all-roots --since HEAD --format markdown').stdout).toContain(words);
});

test('`fix --since --unsafe` corrects a misspelt target', () => {
  const folder = repositoryWith(data('a'));
  const block = 'moved {\\n from = terraform_data.a\\n to = terraform_data.buckte\\n}\\n';
  shell(folder, `sed -i 's/"a"/"bucket"/' main.tf; printf '${block}' >> main.tf`);
  run(folder, 'fix . --since HEAD --unsafe --write');
  expect(run(folder, 'check . --since HEAD').stdout).toMatch(/^1 moved, nothing else changes\./);
});
