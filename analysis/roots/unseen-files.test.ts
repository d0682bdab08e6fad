import { expect, test } from 'vitest';
import { diagnosisOf } from '../../testing/source.js';

const MAIN = 'resource "aws_vpc" "main" {\n  provider = aws.dns\n  cidr_block = local.range\n}\n';

test('an unrendered template may hold any declaration', async () => {
  const { status, findings, diagnostics } = await diagnosisOf(
    { 'main.tf': MAIN, 'more.tf.j2': '{{ more }}' },
    { fragment: false },
  );
  expect(status).toBe('Cannot tell');
  expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(diagnostics.map(({ location }) => location?.file)).toContain('more.tf.j2');
});

test.each([
  ['is rendered', { 'more.tf': 'locals {}' }],
  ['a function reads', { 'other.tf': 'locals { text = file("more.tf.tpl") }' }],
  [
    'a unit generates from',
    { 'terragrunt.hcl': 'generate "x" {\n  path = "x.tf"\n  contents = templatefile("more.tf.tpl", {})\n}' },
  ],
])('one that %s hides nothing', async (_, more) => {
  expect((await diagnosisOf({ 'main.tf': 'locals {}', 'more.tf.tpl': 'locals {}', ...more })).status).toBe('No cycles');
});

test('a generated file of unknown contents may hold a provider that a module is passed, but not pass one', async () => {
  const aliasesMissing = async (providers) => {
    const { findings } = await diagnosisOf({
      'terragrunt.hcl': 'generate "x" {\n  path = "x.tf"\n  contents = get_env("X")\n}',
      'main.tf': `module "dns" {\n  source = "./dns"\n  providers = { ${providers} }\n}`,
      'dns/main.tf': 'resource "aws_vpc" "main" { provider = aws.dns }',
    });
    return findings.filter(({ rule }) => rule === 'provider-version').length;
  };
  expect([await aliasesMissing('aws.dns = aws.global'), await aliasesMissing('')]).toEqual([0, 1]);
});
