import { expect, test } from 'vitest';
import { fromPermalink } from '../analysis/sharing/index.js';
import { folderWith, unknot } from '../testing/command.js';
import { LOG, PRINTED, VALUE } from '../testing/printed.js';
import { MUTUAL_GROUPS } from '../testing/source.js';

function link(source, ...flags) {
  const run = unknot(['link', '.', '--base-url', 'https://example.com/', ...flags], { cwd: folderWith(source) });
  const files = run.status ? new Map() : fromPermalink(new URL(run.stdout).hash).files;
  return { ...run, files, text: [...files.values()].join('\n') };
}

test('masks secrets and lists them, unless --secrets is given', () => {
  const source = `provider "aws" {\n  secret_key = "${VALUE}"\n}\n`;
  const masked = link(source);
  expect(masked.text).toBe(source.replace(VALUE, 'masked-1'));
  expect(masked.stderr).toBe('Masked 1 secret. --secrets includes it.\n  main.tf:2  secret_key\n');
  const whole = link(source, '--secrets');
  expect([whole.text, whole.stderr]).toEqual([source, expect.stringContaining('can read 1 secret')]);
});

test('a variable file of any name is left out, and masked when it is included', () => {
  const source = { 'main.tf': 'variable "a" { sensitive = true }', 'prod.hcl': `a = "${VALUE}"` };
  expect(link(source, '--var-file', 'prod.hcl').files.has('prod.hcl')).toBe(false);
  expect(link(source, '--var-file', 'prod.hcl', '--tfvars').files.get('prod.hcl')).toBe('a = "masked-1"');
});

test('holds the cycle of --error and no value, and refuses what has only values', () => {
  const source = { 'main.tf': MUTUAL_GROUPS, 'ci.log': LOG, 'show.txt': PRINTED.show };
  const { files, text } = link(source, '--error', 'ci.log', '--secrets', '--tfvars');
  expect(files.get('printed.json')).toContain('"members":["aws_security_group.api","aws_security_group.worker"]');
  expect(text).not.toContain(VALUE);
  expect(link(source, '--error', 'show.txt')).toMatchObject({ status: 2, stdout: '' });
});

test('never holds what TF_VAR_ sets, and says so of a variable that the root has', () => {
  const env = { TF_VAR_a: VALUE, TF_VAR_other: VALUE };
  const args = ['link', '.', '--base-url', 'https://example.com/', '--tfvars', '--secrets'];
  const { stdout, stderr } = unknot(args, { cwd: folderWith('variable "a" {}'), env });
  const { files, ...choices } = fromPermalink(new URL(stdout).hash);
  expect(JSON.stringify([...files, choices])).not.toContain(VALUE);
  expect(stderr).toMatch(/^The link leaves out `TF_VAR_a`, which/);
});

test("masks secrets in Terragrunt's JSON, stacks and values", () => {
  const { text, status } = link({
    'terragrunt.hcl.json': JSON.stringify({
      inputs: { password: VALUE },
      dependencies: { paths: ['s/.terragrunt-stack/a', 'b'] },
    }),
    'main.tf': 'locals {}',
    'b/terragrunt.hcl': 'dependencies { paths = values.after }',
    'b/terragrunt.values.hcl': `after = []\npassword = "${VALUE}2"`,
    's/terragrunt.stack.hcl': `unit "a" {\n  source = "../b"\n  path = "a"\n  values = { after = [], password = "${VALUE}3" }\n}`,
  });
  expect([status, text.match(/masked-/g)?.length, text.includes(VALUE)]).toEqual([0, 3, false]);
});
