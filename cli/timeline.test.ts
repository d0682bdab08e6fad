import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, unknot } from '../testing/command.js';
import { logOf, manySteps } from '../testing/timelines.js';

const FILES = {
  'main.tf': 'resource "terraform_data" "a" { count = 200 }',
  'apply.log': logOf(manySteps(200, (i) => `terraform_data.a[${i}]`)),
};

test('--timeline draws a log beside its source or alone, and says what it folds', () => {
  const folder = folderWith(FILES);
  const log = join(folder, 'apply.log');
  const beside = unknot(['graph', folder, '--error', log, '--timeline']);
  expect(beside.stdout).toMatch(/^<svg .*The apply: 200 steps in 20 s/);
  expect(beside.stderr).toContain('Add --unfold');
  const alone = unknot(['graph', log, '--timeline', '--unfold']);
  expect(alone.stdout.match(/class="name"/g)).toHaveLength(200);
  expect(alone.stderr).toBe('');
});

test('--timeline needs a run, and has no other format', () => {
  const folder = folderWith({ 'main.tf': FILES['main.tf'] });
  expect(unknot(['graph', folder, '--timeline'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no run to draw'),
  });
  expect(unknot(['graph', folder, '--timeline', '--format', 'dot'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('only as SVG'),
  });
});
