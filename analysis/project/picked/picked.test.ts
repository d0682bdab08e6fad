import { expect, test } from 'vitest';
import { pick } from '../../../testing/picking.js';
import { awsLock } from '../../../testing/source.js';

test.each([
  ['package.json', '{ "name": "shop" }'],
  ['policy.hcl', 'path "secret/*" {}'],
])('a stray %s that was chosen with the source is named as skipped', async (path, text) => {
  const { files, skipped } = await pick({ 'main.tf': 'locals {}', [path]: text });
  expect([...files.keys()]).toEqual(['main.tf']);
  expect(skipped).toEqual([path]);
});

test("another tool's file in a folder is passed over without a word", async () => {
  const { files, skipped } = await pick({ 'infra/main.tf': 'locals {}', 'infra/policy.hcl': 'path "secret/*" {}' });
  expect([...files.keys()]).toEqual(['main.tf']);
  expect(skipped).toEqual([]);
});

test.each(['', 'infra/'])('the lock file is kept beside %smain.tf', async (folder) => {
  const { files } = await pick({
    [`${folder}main.tf`]: 'locals {}',
    [`${folder}.terraform.lock.hcl`]: awsLock('5.0.0'),
  });
  expect([...files.keys()].sort()).toEqual(['.terraform.lock.hcl', 'main.tf']);
});
