import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, linkSync, readdirSync, readFileSync, statSync, symlinkSync, watch } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readFiles } from '../testing/cases.js';
import { folderWith } from '../testing/command.js';
import { filesOf } from '../testing/source.js';
import { withoutAliases, writeChanges } from './write-changes.js';

const BEFORE = { 'a.tf': 'a long text', 'b.tf': 'b' };
const AFTER = { 'new/c.tf': 'C', 'a.tf': 'A', 'b.tf': 'B, now longer' };
const writing = (folder, after = AFTER, before = BEFORE) => writeChanges(folder, filesOf(before), filesOf(after));

test('a file stays the same file, so its owner, mode and hard links are kept', () => {
  const folder = folderWith(BEFORE);
  const path = join(folder, 'a.tf');
  linkSync(path, join(folder, 'twin'));
  chmodSync(path, 0o640);
  const { ino, uid, gid, mode } = statSync(path);
  writing(folder);
  expect(statSync(path)).toMatchObject({ ino, uid, gid, mode });
  expect(readFileSync(join(folder, 'twin'), 'utf8')).toBe('A');
  expect(readFileSync(join(folder, 'b.tf'), 'utf8')).toBe('B, now longer');
});

test.skipIf(process.getuid?.() === 0)('a read-only file stops the whole write', () => {
  const folder = folderWith(BEFORE);
  chmodSync(join(folder, 'b.tf'), 0o444);
  expect(() => writing(folder)).toThrow('b.tf is read-only');
  expect(readFiles(folder)).toEqual(filesOf(BEFORE));
});

test('a new file never replaces one that was not read', () => {
  const folder = folderWith({ ...BEFORE, 'new/c.tf': 'mine' });
  expect(() => writing(folder)).toThrow('new/c.tf exists already');
});

test('a failure half way puts everything back', () => {
  const folder = folderWith(BEFORE);
  symlinkSync('nowhere', join(folder, 'z.tf'));
  expect(() => writing(folder, { ...AFTER, 'z.tf': 'Z' })).toThrow(/z\.tf cannot be written.*nothing was written/);
  expect(readdirSync(folder)).toEqual(['a.tf', 'b.tf', 'z.tf']);
  expect(readFileSync(join(folder, 'a.tf'), 'utf8')).toBe(BEFORE['a.tf']);
  expect(readFileSync(join(folder, 'b.tf'), 'utf8')).toBe(BEFORE['b.tf']);
});

test('a file with two paths is changed once, and never in two ways', () => {
  const folder = folderWith({ 'real/a.tf': 'a' });
  symlinkSync('real', join(folder, 'link'));
  const both = (link, real) => ({ 'link/a.tf': link, 'real/a.tf': real });
  expect(withoutAliases(folder, filesOf(both('a', 'a')), filesOf(both('A', 'A')))).toEqual(filesOf(both('a', 'A')));
  expect(() => writing(folder, both('A', 'B'), both('a', 'a'))).toThrow('link/a.tf and real/a.tf are one file');
  writing(folder, both('A', 'A'), both('a', 'a'));
  expect(readFileSync(join(folder, 'real/a.tf'), 'utf8')).toBe('A');
});

test('Ctrl+C lets a write finish, and then ends the process', async () => {
  const names = Array.from({ length: 1000 }, (_, i) => `${i}.tf`);
  const folder = folderWith(Object.fromEntries(names.map((name) => [name, 'old'])));
  const script = `
    import { readdirSync } from 'node:fs';
    import { writeChanges } from './cli/write-changes.ts';
    const all = (text) => new Map(readdirSync(process.argv[1]).map((name) => [name, text]));
    writeChanges(process.argv[1], all('old'), all('new'));
    setInterval(() => {}, 1000);
  `;
  const writer = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '--eval', script, folder]);
  const watcher = watch(folder).once('change', () => writer.kill('SIGINT'));
  const [, signal] = await once(writer, 'exit');
  watcher.close();
  expect(signal).toBe('SIGINT');
  expect([...readFiles(folder).values()]).toEqual(names.map(() => 'new'));
}, 60_000);

test.each([1, 2, 3])('Ctrl+C is not lost %i turns of the event loop after a write', async (turns) => {
  const folder = folderWith({ 'a.tf': 'old' });
  const script = `
    import { writeChanges } from './cli/write-changes.ts';
    const after = (turns) => (turns ? setImmediate(after, turns - 1) : process.kill(process.pid, 'SIGINT'));
    after(${turns});
    writeChanges(process.argv[1], new Map([['a.tf', 'old']]), new Map([['a.tf', 'new']]));
    setTimeout(() => {}, 5000);
  `;
  const writer = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '--eval', script, folder]);
  expect(await once(writer, 'exit')).toEqual([null, 'SIGINT']);
});
