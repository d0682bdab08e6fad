import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { toPatch } from './patch.js';

const patchOf = (before, after) => toPatch(new Map(Object.entries(before)), new Map(Object.entries(after)));

/** What `git apply` makes of the first files, given the patch to the second. */
function appliedByGit(before, after) {
  const folder = mkdtempSync(join(tmpdir(), 'unknot-patch-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, text] of Object.entries(before)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const input = patchOf(before, after);
  execFileSync('git', ['-c', 'core.autocrlf=false', 'apply', '--whitespace=nowarn'], { cwd: folder, input });
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(
    paths.map((path) => [path.replaceAll('\\', '/'), readFileSync(join(folder, path), 'utf8')]),
  );
}

test.each([
  ['CRLF and a byte order mark', { 'a.tf': '\uFEFFa\r\nb\r\n' }, { 'a.tf': '\uFEFFc\r\nb\r\nd\r\n' }],
  ['a last line without an end', { 'a.tf': 'a', 'b.tf': 'b\n' }, { 'a.tf': 'a\nb', 'b.tf': 'b' }],
  ['a file that is added, and one that is deleted', { 'old.tf': 'a\n' }, { 'new/main.tf': 'b\n' }],
  ['names with spaces and accents', { 'my réseau/a b.tf': 'a\n' }, { 'my réseau/a b.tf': 'b\n', 'c d.tf': 'c\n' }],
  ['lines that look like a header', { 'a.tf': '-- a/x\n' }, { 'a.tf': '++ b/x\n@@ -1 +1 @@\n' }],
])('git takes a patch with %s', (_, before, after) => {
  expect(appliedByGit(before, after)).toEqual(after);
});

test('git takes the patch between any two sets of texts', () => {
  const texts = fc.string({
    unit: fc.constantFrom('a', 'b', ' ', '\\', '\n', '\n', '\r\n'),
    minLength: 1,
    maxLength: 60,
    size: 'max',
  });
  const sample = (seed) =>
    Object.fromEntries(fc.sample(texts, { seed, numRuns: 100 }).map((text, i) => [`${i}.tf`, text]));
  expect(appliedByGit(sample(1), sample(2))).toEqual(sample(2));
});

test('a file that is the same is not in the patch', () => {
  expect(patchOf({ 'a.tf': 'a\n' }, { 'a.tf': 'a\n' })).toBe('');
});
