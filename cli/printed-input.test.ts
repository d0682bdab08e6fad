import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fromPermalink } from '../analysis/sharing/index.js';
import { folderWith, unknot } from '../testing/command.js';
import { FOR_EACH_ERROR, SAMPLES, SLOW_LOG } from '../testing/printed-samples.js';
import { PRINTED, VALUE } from '../testing/printed.js';
import { diagnose } from '../testing/source.js';

const check = (cwd, args, options) => JSON.parse(unknot(['check', ...args, '--json'], { cwd, ...options }).stdout);
const gist = ({ reported, changes, timeline }) => [reported.length, changes?.length, timeline?.seconds];
const MENDED = FOR_EACH_ERROR.source.replace(/toset\(\[for .*/, 'random_id.subnet');

test.each(Object.entries(SAMPLES))('%s is read as PATH, from a pipe and by either flag', (_, { source, text }) => {
  const cwd = folderWith({ 'main.tf': source, 'out.txt': text });
  const reports = [
    check(cwd, ['out.txt']),
    check(cwd, ['-'], { input: text }),
    check(cwd, ['.', '--error', 'out.txt']),
    check(cwd, ['.', '--log', '-'], { input: text }),
  ];
  expect(gist(reports[0]).some(Boolean)).toBe(true);
  for (const report of reports) expect(gist(report)).toEqual(gist(reports[0]));
  expect(reports.map(({ nodes }) => nodes.length > 0)).toEqual([false, false, true, true]);
  expect(JSON.stringify(reports)).not.toContain(VALUE);
});

test.each(Object.entries(SAMPLES))('a link keeps %s, and its structure keeps no name', async (_, { source, text }) => {
  const cwd = folderWith({ 'main.tf': source, 'out.txt': text });
  const linked = (...flags) => {
    const { stdout } = unknot(['link', '.', '--log', 'out.txt', '--base-url', 'http://localhost/', ...flags], { cwd });
    return fromPermalink(new URL(stdout).hash).files;
  };
  const [whole, structure] = [linked(), linked('--structure-only')];
  const expected = gist(check(cwd, ['.', '--log', 'out.txt']));
  for (const files of [whole, structure]) expect(gist(await diagnose(files))).toEqual(expected);
  expect([...whole.values()].join()).not.toContain(VALUE);
  expect([...structure.values()].join()).not.toMatch(/terraform_data|time_sleep|route|server|network|triggers|main/);
  expect((await diagnose(structure)).reported.filter(({ isMended }) => isMended)).toEqual([]);
});

test('text with nothing to read is refused, with the way to save it', () => {
  const cwd = folderWith({ 'main.tf': SLOW_LOG.source, 'out.txt': PRINTED.output });
  const { status, stderr } = unknot(['check', '.', '--error', 'out.txt'], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining('> FILE 2>&1')]);
});

test('of roots that declare the same, an error chooses the one with the fault, and is told once', () => {
  const cwd = folderWith({
    'a/main.tf': SLOW_LOG.source,
    'dev/main.tf': MENDED,
    'prod/main.tf': FOR_EACH_ERROR.source,
    'error.txt': FOR_EACH_ERROR.text,
    'apply.log': SLOW_LOG.text,
  });
  expect(check(cwd, ['.', '--error', 'error.txt']).root).toBe('prod');
  expect(check(cwd, ['.', '--log', join(cwd, 'apply.log')]).root).toBe('a');
  const all = check(cwd, ['.', '--all-roots', '--error', 'error.txt', '--log', 'apply.log']);
  expect(all.reported).toMatchObject([{ kind: 'unknown-count', root: 'prod' }]);
  expect(all.roots.filter(({ timeline }) => timeline).map(({ root }) => root)).toEqual(['a']);
});

test('a log that names its folder goes to that root', () => {
  const log = SLOW_LOG.text.replace(/^(?=.)/gm, '12:00:00.000 STDOUT [live/prod] terraform: ');
  const cwd = folderWith({ 'dev/main.tf': SLOW_LOG.source, 'prod/main.tf': SLOW_LOG.source, 'apply.log': log });
  expect(check(cwd, ['.', '--log', 'apply.log']).root).toBe('prod');
});

test('of a log of several units, one folder by itself takes the part that it declares', () => {
  const inUnit = (unit, text) => text.replace(/^(?=.)/gm, `12:00:00.000 STDOUT [${unit}] terraform: `);
  const other = SLOW_LOG.text.replaceAll('time_sleep.', 'time_sleep.other_').replace('4s', '40s');
  const cwd = folderWith({ 'main.tf': SLOW_LOG.source, 'all.log': inUnit('app', SLOW_LOG.text) + inUnit('db', other) });
  expect(check(cwd, ['.', '--log', 'all.log']).timeline.seconds).toBe(8);
});
