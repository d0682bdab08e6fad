import { expect, test } from 'vitest';
import { show } from '../../testing/picking.js';
import { CYCLE, LOG, VALUE } from '../../testing/printed.js';
import { filesOf, MUTUAL_GROUPS } from '../../testing/source.js';
import { fromPermalink, NO_INPUTS } from '../sharing/index.js';
import { offerAll, prepareShare } from './index.js';

async function share(source, choices = {}, simulation = []) {
  const inputs = { ...NO_INPUTS, files: filesOf(source), simulation };
  const shared = await prepareShare(inputs, await show(inputs, undefined, { simulation }), choices);
  return { ...shared, read: fromPermalink(shared.fragment) };
}

test('secrets take a choice of their own, also in variable files', async () => {
  const source = { 'main.tf': 'variable "a" { sensitive = true }', 'terraform.tfvars': `a = "${VALUE}"` };
  const holds = async (choices) => (await share(source, choices)).savedText.includes(VALUE);
  const all = [{}, { withValues: true }, { withSecrets: true }, { withValues: true, withSecrets: true }];
  expect(await Promise.all(all.map(holds))).toEqual([false, false, false, true]);
  expect((await share(source)).secrets).toEqual([]);
});

test("a fix that moves a secret fits the masked text, and the reader's Unknot knows it", async () => {
  const source = `locals { password = "${VALUE}" }\n${MUTUAL_GROUPS.replace(/ingress \{/g, `$&\n    description = "token=${VALUE}"`)}`;
  const { steps } = await offerAll(await show({ files: filesOf(source) }), {});
  expect(JSON.stringify(steps)).toContain(VALUE);
  const { savedText, read, changedBy } = await share(source, {}, steps);
  expect([savedText.includes(VALUE), changedBy]).toEqual([false, undefined]);
  const reader = await show(read, undefined, { simulation: read.simulation });
  expect([reader.base.summary.status, reader.shown.summary.status]).toEqual(['1 cycle', 'No cycles']);
  expect(reader.steps[0].consequences.safety).toBe(steps[0].consequences.safety);
});

test('says whether the masks or the missing files change the diagnosis', async () => {
  const counted = (value) => `variable "token" { default = "${value}" }
resource "terraform_data" "a" {}
resource "terraform_data" "b" { count = startswith(var.token, "live") ? length(terraform_data.a.id) : 0 }`;
  expect((await share(counted('live-1'))).changedBy).toBe('masks');
  expect((await share(counted('test-1'))).changedBy).toBeUndefined();
  expect((await share({ 'main.tf': counted('test-1'), 'terraform.tfvars': 'token = "live-1"' })).changedBy).toBe(
    'values',
  );
});

test('no choice brings the log around an error along', async () => {
  const { read, printed } = await share(
    { 'main.tf': MUTUAL_GROUPS, 'log.txt': LOG },
    { withValues: true, withSecrets: true },
  );
  expect([read.files.get('log.txt'), printed]).toEqual([CYCLE, ['log.txt']]);
});

test('lists the keys of instances', async () => {
  const { instanceKeys } = await share({ 'log.txt': 'Error: Cycle: x_y.a["bob"], module.m["eu"].x_y.b[0]' });
  expect(instanceKeys).toEqual(['bob', 'eu']);
});
