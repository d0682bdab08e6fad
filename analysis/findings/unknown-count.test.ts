import { expect, test } from 'vitest';
import { findingsOf } from '../../testing/source.js';

const repeated = (argument) => `
  resource "terraform_data" "first" {}
  resource "terraform_data" "second" { ${argument} }
`;

test.each(['count = length(terraform_data.first.id)', 'for_each = toset([terraform_data.first.id])'])(
  'fires on %s',
  async (argument) => {
    const [finding] = await findingsOf('unknown-count', repeated(argument));
    expect(finding.severity).toBe('error');
    expect(finding.chain.at(-1).node).toBe('terraform_data.first');
    expect(await findingsOf('unknown-count', repeated(argument), { scenario: 'steady' })).toEqual([]);
  },
);

test.each(['count = length([terraform_data.first.id])', 'for_each = { one = terraform_data.first.id }'])(
  'is silent on %s',
  async (argument) => {
    expect(await findingsOf('unknown-count', repeated(argument))).toEqual([]);
  },
);

test("is silent on a certificate's validation options, which the provider lists during plan", async () => {
  const source = `
    resource "aws_acm_certificate" "site" { domain_name = "example.com" }
    resource "aws_route53_record" "proof" {
      for_each = { for option in aws_acm_certificate.site.domain_validation_options : option.domain_name => option }
    }
  `;
  expect(await findingsOf('unknown-count', source)).toEqual([]);
});
