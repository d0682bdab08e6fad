import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createHost, memorySource } from '../../analysis/index.js';
import { folderWith, unknot } from '../../testing/command.js';
import { repositoryWith } from '../../testing/git.js';
import { filesOf, ringOf } from '../../testing/source.js';
import { readServed, servedPath } from '../server/served-path.js';
import { checkRoots } from './roots.js';
import { shownBy } from './shown.js';

const RING = ringOf(2);
const TOO_DEEP = `locals { a = ${'['.repeat(300)}${']'.repeat(300)} }`;

function statuses(folder, ...flags) {
  const { stdout, status } = unknot(['check', folder, '--all-roots', '--json', ...flags]);
  return { exit: status, ...Object.fromEntries(JSON.parse(stdout).roots.map((root) => [root.root, root.status])) };
}

test('a root that cannot be opened is named, and hides no other', () => {
  const folder = folderWith({
    'deep/main.tf': TOO_DEEP,
    'deep/inner/main.tf': 'locals {}',
    'endless/main.tf': 'module "again" { source = "./loop" }',
    'ring/main.tf': RING,
  });
  symlinkSync('.', join(folder, 'endless/loop'));
  const others = { exit: 1, deep: 'Cannot tell', 'deep/inner': 'No cycles', endless: 'Cannot tell' };
  expect(statuses(folder)).toEqual({ ...others, ring: '1 cycle' });
  expect(statuses(folder, '--exclude', 'ring')).toEqual(others);
});

test('an unexpected exception in one root is a gap that quotes nothing', async () => {
  const files = filesOf({ 'a/main.tf': 'locals {}', 'b/main.tf': RING });
  const project = await createHost().open(memorySource(files), { files });
  const flags = { format: 'json' };
  const withoutKnown = (summary) => {
    if (summary.root !== 'b') throw new RangeError('some value');
    return summary;
  };
  const checked = await checkRoots({ project, failures: new Map() }, { flags, shown: shownBy(flags), withoutKnown });
  expect(checked.map(({ summary, hasCrashed }) => [summary.status, hasCrashed])).toEqual([
    ['Cannot tell', true],
    ['Cannot tell', true],
    ['1 cycle', undefined],
  ]);
  expect(checked[1].summary.diagnostics[0].message).toMatch(/^`a` was not checked: .*RangeError/);
  expect(JSON.stringify(checked)).not.toContain('some value');
});

test('an excluded folder is not read, unless a root calls into it', () => {
  const files = { 'live/main.tf': 'locals {}', 'old/big/main.tf': `#${' '.repeat(51 * 2 ** 20)}` };
  expect(statuses(folderWith(files), '--exclude', 'old')).toEqual({ exit: 0, live: 'No cycles' });
  const calling = folderWith({ ...files, 'live/main.tf': 'module "m" { source = "../old/big" }' });
  expect(statuses(calling, '--exclude', 'old')).toEqual({ exit: 1, live: 'Cannot tell' });
});

test.each([
  ['infra/prod', ['.']],
  ['infra', ['prod', 'dev']],
  ['infra/dev', ['../prod/main.tf']],
  ['..', ['TOP/infra/prod', 'TOP/infra/dev']],
])('SARIF starts at the top of the repository, from %s with %j', (start, paths) => {
  const top = repositoryWith({ 'infra/prod/main.tf': RING, 'infra/dev/main.tf': 'locals {}' });
  const args = ['check', ...paths.map((path) => path.replace('TOP', top)), '--format', 'sarif'];
  const [result] = JSON.parse(unknot(args, { cwd: join(top, start) }).stdout).runs[0].results;
  expect(result.locations[0].physicalLocation.artifactLocation.uri).toBe('infra/prod/main.tf');
  expect(result.partialFingerprints['unknot/v1']).toBe('infra/prod:cycle:terraform_data.r0,terraform_data.r1');
});

test('an excluded folder is checked or served for whoever points at it', async () => {
  const top = repositoryWith({ 'unknot.config.json': '{ "exclude": ["old"] }', 'old/a/main.tf': RING });
  expect(unknot(['check', join(top, 'old/a')]).status).toBe(1);
  const { inputs } = await readServed(servedPath(join(top, 'old')));
  expect([...inputs.files.keys()]).toContain('old/a/main.tf');
});

test('a top terragrunt.hcl that units include is no root', () => {
  const folder = repositoryWith({
    'terragrunt.hcl': 'terraform { source = "../module" }',
    'app/terragrunt.hcl': 'include { path = find_in_parent_folders() }',
    'module/main.tf': RING,
  });
  expect(statuses(folder)).toEqual({ exit: 1, app: '1 cycle' });
  expect(statuses(folder, '--since', 'HEAD')).toEqual({ exit: 0, app: 'No new cycles' });
});

test('a linked folder is a root, unless the search finds what it leads to', () => {
  const top = repositoryWith({ 'real/main.tf': RING, 'envs/dev/main.tf': 'locals {}' });
  symlinkSync('../real', join(top, 'envs/prod'));
  symlinkSync('..', join(top, 'envs/dev/up'));
  symlinkSync(folderWith(RING), join(top, 'envs/outside'));
  expect(statuses(join(top, 'envs'))).toEqual({ exit: 1, dev: 'No cycles', prod: '1 cycle' });
  expect(statuses(top)).toEqual({ exit: 1, 'envs/dev': 'No cycles', real: '1 cycle' });
});

test('--exclude takes an absolute path', () => {
  const top = folderWith({ 'a/main.tf': RING, 'b/main.tf': 'locals {}' });
  expect(statuses(top, '--exclude', join(top, 'a'))).toEqual({ exit: 0, b: 'No cycles' });
});

test('SARIF puts what lies in a download on the line that calls it', () => {
  const installed = { Key: 'm', Source: 'git::file:///m', Dir: '.terraform/modules/m' };
  const top = repositoryWith({
    'live/main.tf': 'locals {}\nmodule "m" {\n  source = "git::file:///m"\n}',
    'live/.terraform/modules/modules.json': JSON.stringify({ Modules: [installed] }),
    'live/.terraform/modules/m/main.tf': 'module "inner" { source = "./inner" }',
    'live/.terraform/modules/m/inner/main.tf': RING,
  });
  const { stdout } = unknot(['check', top, '--all-roots', '--format', 'sarif']);
  expect(JSON.parse(stdout).runs[0].results[0]).toMatchObject({
    ruleId: 'cycle',
    locations: [{ physicalLocation: { artifactLocation: { uri: 'live/main.tf' }, region: { startLine: 3 } } }],
  });
  expect(stdout).not.toContain('.terraform/');
});

test.each([
  ['backend "s3" { key = "app" }', { app: '1 cycle' }],
  ['backend "s3" {}', {}],
])('a folder that its example calls is a root too, if it names its state: %s', (backend, more) => {
  const top = folderWith({
    'app/main.tf': `terraform {\n ${backend}\n}\n${RING}`,
    'app/example/main.tf': 'module "app" { source = "../" }',
  });
  expect(statuses(top)).toEqual({ exit: 1, 'app/example': '1 cycle', ...more });
});

test('folders that only call each other are checked', () => {
  const calling = (name) => `module "m" { source = "../${name}" }`;
  const top = folderWith({ 'a/main.tf': calling('b'), 'b/main.tf': calling('a'), 'c/main.tf': 'locals {}' });
  expect(statuses(top)).toMatchObject({ exit: 1, a: 'Cannot tell', b: 'Cannot tell', c: 'No cycles' });
});

test.each(['--verbose', '--json'])('with %s, all roots say when their data sources are read', (flag) => {
  const late = 'resource "terraform_data" "a" {}\ndata "x_y" "late" { z = terraform_data.a.id }\n';
  const { stdout } = unknot(['check', folderWith({ 'a/main.tf': late, 'b/main.tf': late }), '--all-roots', flag]);
  expect(stdout).toContain('is not known at plan time');
});
