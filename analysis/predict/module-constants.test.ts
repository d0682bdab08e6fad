import { expect, test } from 'vitest';
import { findingsOf } from '../../testing/source.js';

test('a local that reads an input, through however many others, is worked out for each call', async () => {
  const call = (name, value) => `module "${name}" {\nsource = "./m"\nvalue = ${value}\n}\n`;
  const findings = await findingsOf('unknown-count', {
    'main.tf': `resource "terraform_data" "a" {}\n${call('known', '"x"')}${call('late', 'terraform_data.a.id')}`,
    'm/main.tf': `variable "value" {}
      locals {
        keys  = concat(local.fixed, local.given)
        fixed = ["a"]
        given = [var.value]
      }
      resource "terraform_data" "each" { for_each = toset(local.keys) }`,
  });
  expect(findings.map(({ node }) => node)).toEqual(['module.late.terraform_data.each']);
});
