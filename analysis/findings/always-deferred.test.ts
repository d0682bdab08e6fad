import { expect, test } from 'vitest';
import { findingsOf } from '../../testing/source.js';

const triggeredBy = (trigger) => `
  resource "terraform_data" "build" { triggers_replace = ${trigger} }
  data "http" "health" { depends_on = [terraform_data.build] }
`;

test('fires on a read behind a trigger that changes on every run', async () => {
  const [finding] = await findingsOf('always-deferred', triggeredBy('timestamp()'));
  expect(finding.chain.map(({ node }) => node)).toEqual(['data.http.health', 'terraform_data.build']);
  expect(finding.message).toContain('timestamp()');
});

test('is silent when the trigger settles', async () => {
  expect(await findingsOf('always-deferred', triggeredBy('"v1"'))).toEqual([]);
});
