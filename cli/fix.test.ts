import { execFileSync } from 'node:child_process';
import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readFiles } from '../testing/cases.js';
import { folderWith, unknot } from '../testing/command.js';
import { filesOf, MUTUAL_GROUPS, ringOf } from '../testing/source.js';
import { writeChanges } from './write-changes.js';

test.each([
  ['LF', { 'main.tf': MUTUAL_GROUPS }],
  [
    'CRLF, a BOM, a space and no last line end',
    { 'my groups.tf': `\uFEFF${MUTUAL_GROUPS.trimEnd().replaceAll('\n', '\r\n')}` },
  ],
])('git applies the patch to the same bytes that --write gives: %s', (_, source) => {
  const [patched, written] = [folderWith(source), folderWith(source)];
  const { stdout, status, stderr } = unknot(['fix', patched]);
  expect([status, readFiles(patched)]).toEqual([0, filesOf(source)]);
  expect(stderr).toContain('Cost:');
  execFileSync('git', ['-c', 'core.autocrlf=false', 'apply', '--whitespace=nowarn'], { cwd: patched, input: stdout });
  expect(unknot(['fix', written, '--write']).status).toBe(0);
  expect(readFiles(patched)).toEqual(readFiles(written));
  expect(unknot(['check', written]).status).toBe(0);
});

test('exits 1 when a cycle needs a decision, and 2 for a fix that does not exist', () => {
  const folder = folderWith(ringOf(2));
  expect(unknot(['fix', folder])).toMatchObject({ status: 1, stdout: '' });
  expect(unknot(['fix', folder, '--fix', 'nothing']).status).toBe(2);
});

test("applies a finding's fix by its id", () => {
  const folder = folderWith(
    'resource "terraform_data" "a" {}\nresource "terraform_data" "b" {\n  input      = terraform_data.a.id\n  depends_on = [terraform_data.a]\n}\n',
  );
  const { id } = JSON.parse(unknot(['check', folder, '--json']).stdout).findings[0].fixes[0];
  unknot(['fix', folder, '--fix', id, '--write']);
  expect(readFiles(folder).get('main.tf')).toContain('{\n  input = terraform_data.a.id\n}');
});

test('writes nothing outside PATH, by a path or through a link', () => {
  const source = {
    'root/main.tf': 'module "m" { source = "../groups" }',
    'linked/main.tf': 'module "m" { source = "./m" }',
    'groups/main.tf': MUTUAL_GROUPS,
  };
  const folder = folderWith(source);
  symlinkSync('../groups', join(folder, 'linked/m'));
  for (const root of ['root', 'linked'])
    expect(unknot(['fix', join(folder, root), '--write'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('outside PATH'),
    });
  expect(readFiles(join(folder, 'groups')).get('main.tf')).toBe(MUTUAL_GROUPS);
});

test('leaves nothing behind when a file has changed since it was read', () => {
  const onDisk = { 'a.tf': 'a', 'b.tf': 'edited meanwhile' };
  const folder = folderWith(onDisk);
  const write = () =>
    writeChanges(folder, filesOf({ 'a.tf': 'a', 'b.tf': 'b' }), filesOf({ 'new/c.tf': 'C', 'a.tf': 'A', 'b.tf': 'B' }));
  expect(write).toThrow('b.tf has changed');
  expect(readdirSync(folder)).toEqual(['a.tf', 'b.tf']);
  expect(readFiles(folder)).toEqual(filesOf(onDisk));
});

test('says why it leaves a safe fix that does not end its cycle', () => {
  const folder = folderWith(`
    resource "local_file" "a" {
      filename = "a"
      content  = local_file.b.id
    }
    resource "local_file" "b" {
      filename = "b"
      content  = "\${local_file.a.filename} \${terraform_data.c.id}"
    }
    resource "terraform_data" "c" { input = local_file.b.id }`);
  const { status, stdout, stderr } = unknot(['fix', folder]);
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/Safety: safe[^]*Not applied, because a part of the cycle would be left/);
});

test.each(['text', 'markdown', 'sarif'])('the %s report gives the safety of a fix', (format) => {
  const { stdout } = unknot(['check', 'cases/expected/sameness/risky-fix-needs-asking/files', '--format', format]);
  expect(stdout).toContain('moves-state');
});
