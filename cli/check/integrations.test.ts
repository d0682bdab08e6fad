import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { load as parse } from 'js-yaml';
import { toJSONSchema } from 'zod/mini';
import { folderWith, unknot } from '../../testing/command.js';
import { MUTUAL_GROUPS } from '../../testing/source.js';
import { SETTINGS_FILE } from '../../analysis/project/settings-file.js';

const REPOSITORY = { 'dev/main.tf': MUTUAL_GROUPS, 'prod/main.tf': 'resource "terraform_data" "a" {}\n' };
const yamlIn = (path) => parse(readFileSync(path, 'utf8'));

function runAction(cwd, given) {
  const { inputs, runs } = yamlIn('action.yml');
  const step = runs.steps.at(-1);
  const env = { ...process.env, GITHUB_ACTION_PATH: process.cwd(), GITHUB_STEP_SUMMARY: join(cwd, 'summary.md') };
  for (const [variable, template] of Object.entries(step.env)) {
    const [, name] = /inputs\.([\w-]+)/.exec(template);
    env[variable] = given[name] ?? inputs[name].default;
  }
  return spawnSync('bash', ['-eo', 'pipefail', '-c', step.run], { cwd, env }).status;
}

test('the action fails on a cycle, after it has written its summary and SARIF', () => {
  const folder = folderWith(REPOSITORY);
  expect(runAction(folder, { 'sarif-file': 'out.sarif' })).toBe(1);
  expect(readFileSync(join(folder, 'summary.md'), 'utf8')).toContain('1 cycle');
  expect(JSON.parse(readFileSync(join(folder, 'out.sarif'), 'utf8')).runs[0].results[0].ruleId).toBe('cycle');
  expect(runAction(folder, { 'fail-on': 'never' })).toBe(0);
});

test('the action passes what a branch did not change', () => {
  const cwd = folderWith(REPOSITORY);
  const commit = 'git init -q && git add . && git -c user.name=t -c user.email=t@example.test commit -qm base';
  spawnSync('bash', ['-c', commit], { cwd });
  expect(runAction(cwd, { since: 'HEAD' })).toBe(0);
});

test('the pre-commit hook checks every root', () => {
  const [{ entry }] = yamlIn('.pre-commit-hooks.yaml');
  const { status, stdout } = unknot(entry.split(' ').slice(1), { cwd: folderWith(REPOSITORY) });
  expect(status).toBe(1);
  expect(stdout).toContain('2 root');
});

// `npx vitest run -u integrations` renews the file.
test('the published schema is that of the settings', async () => {
  const schema = `${JSON.stringify(toJSONSchema(SETTINGS_FILE), undefined, 2)}\n`;
  await expect(schema).toMatchFileSnapshot('../../public/unknot.config.schema.json');
});
