import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, unknot } from '../../testing/command.js';

/** Why a read whose timing rests on the expression is undecided. */
function explanationFor(expressionIn) {
  const files = { 'repo/.git/HEAD': '', 'repo/inside.txt': 'x', 'repo/.env': 'x', 'away/outside.txt': 'x' };
  const folder = folderWith({ ...files, 'repo/root/keep.txt': '' });
  symlinkSync('../../away/outside.txt', join(folder, 'repo/root/link.txt'));
  symlinkSync('../../away', join(folder, 'repo/root/linked'));
  symlinkSync('../.env', join(folder, 'repo/root/plain.dat'));
  writeFileSync(
    join(folder, 'repo/root/main.tf'),
    `data "local_file" "b" { filename = ${expressionIn(folder)} == "" ? timestamp() : "b" }`,
  );
  const { dataSources } = JSON.parse(unknot(['check', join(folder, 'repo/root'), '--json']).stdout);
  return dataSources[0].explanation;
}

test.each([
  'file("../../away/outside.txt")',
  'file("FOLDER/away/outside.txt")',
  'file("~/outside.txt")',
  'file("link.txt")',
  'file("linked/outside.txt")',
  'filebase64("link.txt")',
  'filesha256("link.txt")',
  'fileexists("link.txt")',
  'templatefile("link.txt", {})',
  'join("", fileset("../..", "away/*"))',
  'join("", fileset(".", "../../away/*"))',
  'join("", fileset("linked", "*"))',
  'join("", fileset(".", "*.txt"))',
])('%s is not read', (expression) => {
  expect(explanationFor((folder) => expression.replace('FOLDER', folder))).toContain('lies outside the repository');
});

test('a file above the root is read where it is in the repository', () => {
  expect(explanationFor(() => 'file("../inside.txt")')).not.toContain('file()');
});

test.each(['file("a\\u0000b")', 'join("", fileset("a\\u0000b", "*"))'])('%s stops nothing', (expression) => {
  expect(explanationFor(() => expression)).toContain('Cannot tell');
});

test('a link does not lead to a file that is never read', () => {
  expect(explanationFor(() => 'file("plain.dat")')).toContain('not among the open files');
});

function readBesideLink(target, pattern) {
  const filename = `length(fileset("top", "${pattern}")) == 2 ? timestamp() : "a"`;
  const files = { '.git/HEAD': '', 'top/a.json': '', 'real/b.json': '' };
  const folder = folderWith({ ...files, 'main.tf': `data "local_file" "a" { filename = ${filename} }` });
  symlinkSync(target, join(folder, 'top/linked'));
  return JSON.parse(unknot(['check', folder, '--json']).stdout).dataSources[0].read;
}

test('a fileset searches a linked folder', () => expect(readBesideLink('../real', '**/*.json')).toBe('apply'));

test('a fileset that would go round a loop of links is undecided', () => {
  expect(readBesideLink('.', '**/*.json')).toBe('unknown');
  expect(readBesideLink('.', '*.json')).toBe('plan');
});
