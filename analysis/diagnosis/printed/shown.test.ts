import { expect, test } from 'vitest';
import { SLOW_LOG, TEXT_PLAN } from '../../../testing/printed-samples.js';
import { diagnosisOf } from '../../../testing/source.js';

const inUnit = (unit, text) => text.replace(/^(?=.)/gm, `12:00:00.000 STDOUT [${unit}] terraform: `);
const NO_CHANGES = 'No changes. Your infrastructure matches the configuration.\n';

test('of several roots’ plans, the one that destroys most is shown and chosen, and the others are named', async () => {
  const printed = [inUnit('prod', TEXT_PLAN.text) + inUnit('staging', NO_CHANGES)];
  const { plan, changes } = await diagnosisOf({}, { printed });
  expect([changes.length, plan.notes[0]]).toEqual([3, expect.stringContaining('`staging` (0 changes)')]);
  const roots = { 'staging/main.tf': TEXT_PLAN.source, 'prod/main.tf': TEXT_PLAN.source };
  expect((await diagnosisOf(roots, { printed })).root).toBe('prod');
});

test('of several roots’ runs, the longest is shown', async () => {
  const printed = [inUnit('db', SLOW_LOG.text.replace('4s', '40s')) + inUnit('app', SLOW_LOG.text)];
  const { timeline } = await diagnosisOf({}, { printed });
  expect([timeline.seconds, timeline.notes[0]]).toEqual([44, expect.stringContaining('`app` (8 s)')]);
});

test('the text that was given last is shown', async () => {
  const { timeline } = await diagnosisOf({}, { printed: [SLOW_LOG.text.replace('4s', '40s'), SLOW_LOG.text] });
  expect(timeline.seconds).toBe(8);
});

test('a `depends_on` that defers a read may cost more than its replay shows', async () => {
  const source = `resource "time_sleep" "a" {}
data "local_file" "b" {\n  depends_on = [time_sleep.a]\n}
resource "time_sleep" "c" {\n  triggers = { b = data.local_file.b.id }\n}\n`;
  const log = `Terraform will perform the following actions:

  # data.local_file.b will be read during apply
 <= data "local_file" "b" {
    }

  # time_sleep.c will be updated in-place
  ~ resource "time_sleep" "c" {
    }

Plan: 0 to add, 1 to change, 0 to destroy.
time_sleep.a: Creating...
time_sleep.a: Creation complete after 2s
data.local_file.b: Reading...
data.local_file.b: Read complete after 0s
time_sleep.c: Modifying...
time_sleep.c: Modifications complete after 5s
`;
  const { timeline } = await diagnosisOf(source, { printed: [log] });
  expect(timeline.dependsOn).toMatchObject([{ seconds: 2, caution: expect.stringContaining('may cost more') }]);
});
