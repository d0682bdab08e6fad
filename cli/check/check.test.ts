import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fromPermalink } from '../../analysis/sharing/index.js';
import { folderWith, unknot } from '../../testing/command.js';
import { MUTUAL_GROUPS } from '../../testing/source.js';

const CLEAN = 'resource "terraform_data" "a" {}\n';

test('prints a cycle with its source lines, and exits 1', () => {
  const { stdout, status } = unknot(['check', folderWith(MUTUAL_GROUPS)]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^1 cycle/);
  expect(stdout).toContain('main.tf:8 │ security_groups = [aws_security_group.worker.id]');
  expect(stdout).toContain('For existing infrastructure');
});

test.each([
  ['a clean file', CLEAN, 0],
  ['a warning', 'locals { a = var.gone }', 0],
  ['a possible cycle', 'module "a" {\n source = "x/y/z"\n v = local.b\n}\nlocals { b = module.a.id }', 0],
  ['a syntax error', 'locals { a = }', 1],
  ['error text', 'Error: Cycle: a.b, a.c', 1],
  ['unrelated text', 'hello', 2],
  ['nothing', '', 2],
])('%s on standard input', (_, input, code) => {
  expect(unknot(['check', '-'], { input }).status).toBe(code);
});

test('reads UTF-16 as it reads UTF-8', () => {
  const json = (input) => JSON.parse(unknot(['check', '-', '--json'], { input }).stdout);
  const utf16 = json(Buffer.from(`\uFEFF${MUTUAL_GROUPS.replaceAll('\n', '\r\n')}`, 'utf16le'));
  expect(utf16).toEqual(json(MUTUAL_GROUPS));
  expect(utf16).toMatchObject({ version: 1, cycles: [{ certain: true }] });
});

test('lists several roots, and checks them all on request', () => {
  const folder = folderWith({ 'dev/main.tf': CLEAN, 'prod/main.tf': MUTUAL_GROUPS });
  expect(unknot(['check', folder])).toMatchObject({ status: 2, stderr: expect.stringContaining('  dev\n  prod') });
  const { stdout, status } = unknot(['check', folder, '--all-roots', '--json']);
  expect(JSON.parse(stdout).roots.map((root) => [root.root, root.status])).toEqual([
    ['dev', 'No cycles'],
    ['prod', '1 cycle'],
  ]);
  expect(status).toBe(1);
});

test('prints a finding in a shared module once for all roots', () => {
  const call = 'module "m" { source = "../shared" }';
  const shared = 'resource "terraform_data" "a" {\n  lifecycle { ignore_changes = all }\n}';
  const { stdout } = unknot([
    'check',
    folderWith({ 'dev/main.tf': call, 'prod/main.tf': call, 'shared/main.tf': shared }),
    '--all-roots',
  ]);
  expect(stdout.match(/ignore-all-changes/g)).toHaveLength(1);
});

test('ends on a loop of symbolic links', () => {
  const folder = folderWith('module "again" { source = "./loop" }');
  symlinkSync('.', join(folder, 'loop'));
  expect(unknot(['check', folder])).toMatchObject({ status: 2, stderr: expect.stringContaining('symbolic link') });
});

test('colours only when asked, and NO_COLOR wins', () => {
  const isColoured = (env) =>
    unknot(['check', '-'], {
      input: `# \u001b[2J\n${MUTUAL_GROUPS.replace('worker.id]', 'worker.id] # \u001b[2J')}`,
      env,
    }).stdout.includes('\u001b');
  expect([{}, { FORCE_COLOR: '1' }, { FORCE_COLOR: '1', NO_COLOR: '1' }].map(isColoured)).toEqual([false, true, false]);
});

test.each([
  [['check', '-', '--format', 'markdown'], /^## Unknot: 1 cycle/],
  [['check', '-', '--format', 'sarif'], /"ruleId": "cycle"/],
  [['graph', '-'], /^digraph/],
  [['graph', '-', '--format', 'svg'], /<svg/],
  [['graph', '-', '--format', 'mermaid'], /^flowchart/],
  [['--version'], /^\d+\.\d+\.\d+/],
  [['--help'], /check \[options\] <PATH\.\.\.>/],
])('%j', (args, pattern) => {
  expect(unknot(args, { input: MUTUAL_GROUPS }).stdout).toMatch(pattern);
});

test('a link holds the source, and no variable file unless asked', () => {
  const folder = folderWith({ 'main.tf': CLEAN, 'terraform.tfvars': 'a = 1' });
  const shared = (...flags) => {
    const link = new URL(unknot(['link', folder, '--base-url', 'https://example.com/unknot/', ...flags]).stdout);
    return [link.pathname, ...fromPermalink(link.hash).files.keys()];
  };
  expect(shared()).toEqual(['/unknot/', 'main.tf']);
  expect(shared('--tfvars')).toEqual(['/unknot/', 'main.tf', 'terraform.tfvars']);
});

test('a link says that it leaves out --var', () => {
  const folder = folderWith({ 'main.tf': `variable "size" {}\n${CLEAN}` });
  const link = (...flags) => unknot(['link', folder, '--base-url', 'https://example.com/', ...flags]).stderr;
  expect(link('--var', 'size=2')).toContain('--var are left out');
  expect(link()).toBe('');
});

test('a Terragrunt unit on a loop says so, and one that only waits for the loop does not', () => {
  const check = (unit) => unknot(['check', `cases/expected/repos/terragrunt-units-in-a-loop/files/live/${unit}`]);
  expect(check('app')).toMatchObject({ status: 1, stdout: expect.stringMatching(/^1 cycle[^]*\.\.\/db/) });
  expect(check('dns').stdout).toMatch(/^No cycles/);
});
