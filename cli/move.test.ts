import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { move } from '../api/analysis.js';
import { readFiles } from '../testing/cases.js';
import { folderWith, unknot } from '../testing/command.js';
import { filesOf } from '../testing/source.js';

const DATABASE = 'resource "terraform_data" "db" {\n  input = "db"\n}\n';
const APP = 'resource "terraform_data" "app" {\n  input = terraform_data.db.id\n}\n';
const RESTART = `resource "terraform_data" "restart" {
  lifecycle {
    replace_triggered_by = [terraform_data.app]
  }
}
`;
const SOURCE = { 'db.tf': DATABASE, 'main.tf': `${APP}\n${RESTART}` };
const INTO_MODULE = ['terraform_data.db', '--into', 'module.storage'];

test('the patch, --write and the library give the same files', async () => {
  const [patched, written] = [folderWith(SOURCE), folderWith(SOURCE)];
  const { stdout, status } = unknot(['move', patched, ...INTO_MODULE]);
  expect([status, readFiles(patched)]).toEqual([0, filesOf(SOURCE)]);
  execFileSync('git', ['apply'], { cwd: patched, input: stdout });
  const json = JSON.parse(unknot(['move', written, ...INTO_MODULE, '--write', '--json']).stdout);
  expect(json.moves).toEqual([{ from: 'terraform_data.db', to: 'module.storage.terraform_data.db' }]);
  expect(json.patch).toBe(stdout);
  expect(readFiles(patched)).toEqual(readFiles(written));
  const moved = await move(filesOf(SOURCE), { addresses: ['terraform_data.db'], into: 'module.storage' });
  expect(moved.files).toEqual(readFiles(written));
});

test('a file that is left empty goes, by patch and by --write', () => {
  const source = {
    'main.tf': 'module "a" {\n  source = "./a"\n}\n',
    'a/db.tf': DATABASE,
    'a/main.tf': 'resource "terraform_data" "other" {}\n',
  };
  const [patched, written] = [folderWith(source), folderWith(source)];
  const args = ['module.a.terraform_data.db', '--into', 'root'];
  execFileSync('git', ['apply'], { cwd: patched, input: unknot(['move', patched, ...args]).stdout });
  expect(unknot(['move', written, ...args, '--write']).stderr).toContain('Deleted a/db.tf');
  expect(readFiles(written).has('a/db.tf')).toBe(false);
  expect(readFiles(patched)).toEqual(readFiles(written));
});

test('a refusal exits 1 with its line and writes nothing, and its advice leads to a move', () => {
  const folder = folderWith(SOURCE);
  const args = ['terraform_data.app', '--into', 'module.app', '--write'];
  const refused = unknot(['move', folder, ...args]);
  expect([refused.status, refused.stdout, readFiles(folder)]).toEqual([1, '', filesOf(SOURCE)]);
  expect(refused.stderr).toMatch(/main\.tf:7.*replace_triggered_by/);
  const { alsoMove } = JSON.parse(unknot(['move', folder, ...args, '--json']).stdout);
  expect(unknot(['move', folder, ...alsoMove, ...args]).status).toBe(0);
});

test.each([
  [['terraform_data.db'], 'Say where to'],
  [['terraform_data.bd', '--to', 'terraform_data.x'], 'There is no `terraform_data.bd`'],
  [['terraform_data.db[0]', '--to', 'terraform_data.x'], 'Write `terraform_data.db`'],
  [['terraform_data.db', '--to', 'null_resource.x'], 'keeps the type'],
  [['terraform_data.db', '--to', 'terraform_data.1x'], 'is no name'],
  [['terraform_data.db', 'terraform_data.app', '--to', 'terraform_data.x'], '--to takes one address'],
  [['terraform_data.db', '--into', 'storage'], 'not the address of a module'],
])('%j is unusable', (args, message) => {
  const { status, stderr } = unknot(['move', folderWith(SOURCE), ...args]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test('one file is not enough, since others may refer to what moves', () => {
  const { status, stderr } = unknot(['move', join(folderWith(SOURCE), 'db.tf'), ...INTO_MODULE]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('give the whole folder')]);
});

test('a second root is named from PATH, and may lie beside it', () => {
  const source = { 'live/app/main.tf': `${DATABASE}\n${APP}` };
  const [fromTop, fromRoot] = [folderWith(source), folderWith(source)];
  const args = ['terraform_data.db', '--write', '--into-root'];
  expect(unknot(['move', fromTop, '--root', 'live/app', ...args, 'live/db']).status).toBe(0);
  expect(unknot(['move', join(fromRoot, 'live/app'), ...args, '../db']).status).toBe(0);
  expect(readFiles(fromTop).get('live/db/main.tf')).toContain(DATABASE);
  expect(readFiles(fromRoot)).toEqual(readFiles(fromTop));
});

test('a module outside PATH is not edited', () => {
  const source = { 'app/main.tf': 'module "a" {\n  source = "../a"\n}\n', 'a/main.tf': DATABASE };
  const folder = folderWith(source);
  const args = ['module.a.terraform_data.db', '--to', 'module.a.terraform_data.store', '--write'];
  const { status, stderr } = unknot(['move', join(folder, 'app'), ...args]);
  expect([status === 0, readFiles(folder)]).toEqual([false, filesOf(source)]);
  expect(stderr).toContain('outside');
});

test('a move that rests on a guess needs --unsafe', () => {
  const manifest = { Modules: [{ Key: 'g', Source: 'git::https://example.com/g.git', Dir: '.terraform/modules/g' }] };
  const folder = folderWith({
    'main.tf': 'module "g" {\n  source = "git::https://example.com/g.git"\n}\n',
    '.terraform/modules/modules.json': JSON.stringify(manifest),
    '.terraform/modules/g/main.tf': 'resource "terraform_data" "p" {\n  triggers_replace = path.module\n}\n',
  });
  const args = ['move', folder, 'module.g', '--to', 'module.h'];
  const held = unknot([...args, '--write']);
  expect([held.status, held.stderr]).toEqual([1, expect.stringMatching(/path\.module.*--unsafe/)]);
  expect(JSON.parse(unknot([...args, '--unsafe', '--json']).stdout).safety).toBe('unverified');
});

test('a file that another root has by a link is not edited, from either side', () => {
  const folder = folderWith({ '.git/HEAD': '', 'a/db.tf': DATABASE, 'b/main.tf': APP });
  symlinkSync('../a/db.tf', join(folder, 'b/db.tf'));
  const rename = ['terraform_data.db', '--to', 'terraform_data.store'];
  const [alone, linked] = [
    unknot(['move', join(folder, 'a'), ...rename]),
    unknot(['move', folder, '--root', 'b', ...rename]),
  ];
  expect([alone.status, alone.stderr]).toEqual([1, expect.stringContaining('../b/db.tf')]);
  expect([linked.status, linked.stderr]).toEqual([1, expect.stringContaining('a/db.tf')]);
});

test('nothing leaves a module that the repository calls from outside PATH', () => {
  const folder = folderWith({
    '.git/HEAD': '',
    'a/main.tf': 'module "m" {\n  source = "./store"\n}\n',
    'a/store/main.tf': DATABASE,
    'b/main.tf': 'module "m" {\n  source = "../a/store"\n}\n',
  });
  const { status, stderr } = unknot(['move', join(folder, 'a'), 'module.m.terraform_data.db', '--into', 'root']);
  expect([status, stderr]).toEqual([1, expect.stringContaining('also used by `../b`')]);
});

test('into a new module and back again leaves no file behind', () => {
  const folder = folderWith(SOURCE);
  unknot(['move', folder, ...INTO_MODULE, '--write']);
  expect(unknot(['move', folder, 'module.storage.terraform_data.db', '--into', 'root', '--write']).status).toBe(0);
  expect([...readFiles(folder).keys()].filter((path) => path.includes('/'))).toEqual([]);
  expect([...readFiles(folder).values()].join('')).not.toMatch(/module "|\n\n\n/);
});
