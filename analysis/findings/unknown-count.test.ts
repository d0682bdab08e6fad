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
