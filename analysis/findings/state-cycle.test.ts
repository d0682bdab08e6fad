import { expect, test } from 'vitest';
import { diagnosisOf } from '../../testing/source.js';
import { ALL_ROOTS } from '../index.js';

const root = (own, read, output) => `
  terraform {
    backend "s3" {
      bucket = "state"
      key    = "${own}"
    }
  }
  data "terraform_remote_state" "other" {
    backend = "s3"
    config  = { bucket = "state", key = "${read}" }
  }
  output "copy" { value = data.terraform_remote_state.other.outputs.${output} }
  output "id" { value = 1 }
  output "port" { value = 1 }
  output "vpc_id" { value = 1 }
`;
const between = (networkReads) =>
  diagnosisOf(
    { 'app/main.tf': root('app', 'network', 'vpc_id'), 'network/main.tf': root('network', networkReads, 'port') },
    { root: ALL_ROOTS },
  );

test('fires on roots that read each other, and names the outputs', async () => {
  const { findings } = await between('app');
  expect(findings).toMatchObject([{ rule: 'state-cycle', severity: 'error' }]);
  expect(findings[0].message).toContain('`network` reads `port` of `app`');
});

test('gives the apply order when state flows one way', async () => {
  expect(await between('accounts')).toMatchObject({ findings: [], order: { create: [['network'], ['app']] } });
});

test('a change means that the states exist, as a replacement does', async () => {
  const files = { 'app/main.tf': root('app', 'network', 'id'), 'network/main.tf': root('network', 'app', 'port') };
  const { findings } = await diagnosisOf(files, { root: ALL_ROOTS, change: ['var.size'] });
  expect(findings).toMatchObject([{ rule: 'state-cycle', severity: 'warning' }]);
});
