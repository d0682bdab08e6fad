import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { BUILT_COMMAND } from '../scripts/serve-built.js';
import { folderWith } from '../testing/command.js';
import { MUTUAL_GROUPS } from '../testing/source.js';

const MANY_CYCLES = Array.from({ length: 60 }, (_, i) => `locals { a_long_name_${i} = local.a_long_name_${i} }\n`).join(
  '',
);

/** No file may grow past 1 kB, which is how a disk that fills up looks to a program. */
function onSmallDisk(cwd, line) {
  const script = `ulimit -f 1; unknot() { "$0" "${resolve(BUILT_COMMAND)}" "$@"; }; ${line}`;
  return spawnSync('bash', ['-c', script, process.execPath], { cwd, encoding: 'utf8' });
}

test.each([
  'check . --fail-on never --format markdown > out',
  'check . --fail-on never --json >> out',
  'graph . > out',
  `link . --base-url http://localhost/${'a'.repeat(2000)} > out`,
  ...(existsSync('/dev/full') ? ['check . --fail-on never > /dev/full'] : []),
])('output that does not fit fails the command: %#', (line) => {
  const { status, stderr } = onSmallDisk(folderWith(MANY_CYCLES), `unknot ${line}`);
  expect(stderr).toContain('The output is cut off');
  expect(status).toBe(2);
});

test('a baseline that does not fit leaves the old one whole', () => {
  const folder = folderWith({ 'main.tf': MANY_CYCLES, 'known.json': 'old' });
  const { status, stderr } = onSmallDisk(folder, 'unknot check . --write-baseline known.json');
  expect(stderr).toContain('known.json cannot be written: file too large');
  expect(status).toBe(2);
  expect(readFileSync(join(folder, 'known.json'), 'utf8')).toBe('old');
  expect(readdirSync(folder).sort()).toEqual(['known.json', 'main.tf']);
});

test('a baseline is written through a link', () => {
  const folder = folderWith({ 'main.tf': MUTUAL_GROUPS, 'real.json': 'old' });
  symlinkSync('real.json', join(folder, 'known.json'));
  expect(onSmallDisk(folder, 'unknot check . --write-baseline known.json').status).toBe(0);
  expect(lstatSync(join(folder, 'known.json')).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(folder, 'real.json'), 'utf8')).toContain('"known"');
});

test('a fix that does not fit leaves the file whole', () => {
  const text = `${MUTUAL_GROUPS}# ${'a'.repeat(2000)}\n`;
  const folder = folderWith(text);
  const { status, stderr } = onSmallDisk(folder, 'unknot fix . --write');
  expect(stderr).toContain('main.tf cannot be written: file too large; nothing was written.');
  expect(status).toBe(2);
  expect(readFileSync(join(folder, 'main.tf'), 'utf8')).toBe(text);
  expect(readdirSync(folder)).toEqual(['main.tf']);
});
