import { expect, test } from 'vitest';
import { diagnosisOf } from '../../../testing/source.js';

const COPY = 'execute = ["cp", "../more.tf", "."]';

test.each([
  ['before_hook', 'plan', COPY, 'Cannot tell'],
  ['before_hook', 'destroy', COPY, 'No cycles'],
  ['before_hook', 'plan', `${COPY}\nif = false`, 'No cycles'],
  ['after_hook', 'init-from-module', COPY, 'Cannot tell'],
  ['after_hook', 'plan', COPY, 'No cycles'],
  ['before_hook', 'plan', 'execute = ["sh", "${get_terragrunt_dir()}/../writes.sh"]', 'Cannot tell'],
  ['before_hook', 'plan', 'execute = ["./missing.sh"]', 'Cannot tell'],
  ['before_hook', 'plan', 'execute = ["./greets.sh"]', 'No cycles'],
])('%s of %s with %j: %s', async (type, command, settings, status) => {
  const files = {
    'app/terragrunt.hcl': `terraform {\n${type} "x" {\ncommands = ["${command}"]\n${settings}\n}\n}\n`,
    'app/main.tf': 'locals {}',
    'app/greets.sh': 'echo hello',
    'writes.sh': 'render > more.tf',
  };
  expect((await diagnosisOf(files, { root: 'app' })).status).toBe(status);
});
