import { expect, test } from 'vitest';
import { diagnosisOf } from '../../../../testing/source.js';

const A = 'resource "terraform_data" "a" { input = terraform_data.b.id }\n';
const FREE = 'resource "terraform_data" "b" { input = 1 }\n';
const TIED = 'resource "terraform_data" "b" { input = terraform_data.a.id }\n';

test.each([
  [{ 'b.tf': FREE, 'b.tofu': FREE }, 'No cycles'],
  [{ 'b.tf': FREE, 'b.tofu': TIED }, '1 cycle'],
  [{ 'b.tf': TIED, 'b.tofu': FREE }, 'Cannot tell'],
  [{ 'b.tf': TIED, 'override.tofu': FREE }, 'Cannot tell'],
  [{ 'b.tofu': FREE }, 'No cycles'],
])('%j is %s', async (files, status) => {
  expect((await diagnosisOf({ 'a.tf': A, ...files })).status).toBe(status);
});
