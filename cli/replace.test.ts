import { expect, test } from 'vitest';
import { folderWith, unknot } from '../testing/command.js';

const REPOSITORY = {
  'network/main.tf': `
    resource "aws_security_group" "web" { name = "web" }
    resource "aws_instance" "bastion" { vpc_security_group_ids = [aws_security_group.web.id] }
    output "group" { value = aws_security_group.web.id }
  `,
  'app/main.tf': `
    data "terraform_remote_state" "net" {
      backend = "local"
      config  = { path = "../network/terraform.tfstate" }
    }
    resource "terraform_data" "pods" { triggers_replace = data.terraform_remote_state.net.outputs.group }
  `,
};

const REPLACING = ['--root', 'network', '--replace', 'aws_security_group.web'];

test('an impact goes on into the other roots under PATH', () => {
  const { stdout, status } = unknot(['check', folderWith(REPOSITORY), ...REPLACING]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/`app` reads `group` of `network`. app\/main.tf:5\s+replaced \(1\)\s+terraform_data.pods/);
});

test('the fix that a replacement needs is applied under the same flags', () => {
  const folder = folderWith(REPOSITORY);
  const [, id] = /--fix (create-first[^\]\s]+)/.exec(unknot(['check', folder, ...REPLACING]).stdout);
  expect(unknot(['fix', folder, ...REPLACING, '--fix', id, '--write']).status).toBe(0);
  expect(unknot(['check', folder, ...REPLACING, '--fail-on', 'warning']).status).toBe(0);
});
