// Runs the steps of `cases/expected`. What only Terraform can judge is left to `npm run check:terraform`.
import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { BUILT_COMMAND } from '../scripts/serve-built.js';
import { folderWith } from '../testing/command.js';

const EXPECTED = 'cases/expected';
const RUNS_TERRAFORM = /\bterraform (-|init|apply|plan|console)|--get\b/;

const cases = readdirSync(EXPECTED).flatMap((group) =>
  readdirSync(join(EXPECTED, group)).map((name) => `${group}/${name}`),
);

function outcomeOf(line, cwd) {
  const command = `unknot() { "$NODE" "$COMMAND" "$@"; }; ${line}`;
  const env = { ...process.env, FORCE_COLOR: undefined, NODE: process.execPath, COMMAND: resolve(BUILT_COMMAND) };
  const { status, stdout, stderr } = spawnSync('bash', ['-c', command], { cwd, env, encoding: 'utf8' });
  const json = stdout.startsWith('{') ? JSON.parse(stdout) : {};
  const findings = [json, ...Object.values(json.roots ?? {})].flatMap((root) => root.findings ?? []);
  return {
    exit: status,
    text: stdout + stderr,
    json,
    rules: findings.map(({ rule }) => rule),
    errors: findings.filter(({ severity }) => severity === 'error'),
    fixes: [...(json.cycles ?? []), ...findings].flatMap(({ fixes = [] }) => fixes),
    read: (wanted) => json.dataSources.find(({ id }) => id === wanted)?.read,
    waits: (a, b) => json.edges.some(({ from, to }) => from === a && to === b),
    file: (path) => readFileSync(join(cwd, path), 'utf8'),
  };
}

test.each(cases)('%s', (name) => {
  const { steps } = JSON.parse(readFileSync(join(EXPECTED, name, 'case.json'), 'utf8'));
  const folder = folderWith({});
  cpSync(join(EXPECTED, name, 'files'), folder, { recursive: true, verbatimSymlinks: true });
  expect.hasAssertions();
  for (const { run, holds = [] } of steps) {
    if (RUNS_TERRAFORM.test(run)) continue;
    const outcome = outcomeOf(run, folder);
    expect(outcome.text).not.toMatch(/^\s+at .*:\d+:\d+/m);
    for (const claim of holds.filter((each) => !each.includes('validates(')))
      expect(runInNewContext(claim, outcome), `${run}: ${claim}`).toBeTruthy();
  }
});
