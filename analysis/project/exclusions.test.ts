import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { pick, show } from '../../testing/picking.js';
import { analyse, diagnosisOf, filesOf, ringOf } from '../../testing/source.js';

const SETTINGS = { 'unknot.config.json': '{ "exclude": ["**/examples"] }' };
const call = (source) => `module "m" { source = "${source}" }`;
const rootsOf = async (source) => (await analyse(filesOf({ ...SETTINGS, ...source }))).project.roots;

test('a folder that only an excluded one calls is a root', async () => {
  expect(await rootsOf({ 'net/main.tf': ringOf(2), 'net/examples/a/main.tf': call('../..') })).toEqual(['net']);
});

test('so is the module of an excluded Terragrunt unit', async () => {
  const unit = 'terraform { source = "../../net" }';
  expect(await rootsOf({ 'net/main.tf': ringOf(2), 'examples/a/terragrunt.hcl': unit })).toEqual(['net']);
});

test('one that a root reaches through an excluded folder is not', async () => {
  const source = {
    'live/main.tf': call('../examples/a'),
    'examples/a/main.tf': call('../../net'),
    'net/main.tf': ringOf(2),
  };
  expect(await rootsOf(source)).toEqual(['live']);
});

test('an excluded root can still be chosen', async () => {
  const source = {
    ...SETTINGS,
    'net/main.tf': ringOf(2),
    'examples/a/terragrunt.hcl': 'terraform { source = "../../net" }',
  };
  expect((await diagnosisOf(source, { root: 'examples/a' })).status).toBe('1 cycle');
});

const MANY = {
  ...SETTINGS,
  ...Object.fromEntries(Array.from({ length: 10_001 }, (_, i) => [`examples/many/f${i}.tf`, ''])),
  'examples/deep/main.tf': `locals { a = ${'['.repeat(300)} }`,
  'examples/used/main.tf': ringOf(2),
  'live/main.tf': call('../examples/used'),
};

test('excluded files count towards no limit, unless they are called', async () => {
  expect(await diagnosisOf(MANY)).toMatchObject({ root: 'live', status: '1 cycle' });
  await expect(diagnosisOf({ ...MANY, 'live/main.tf': call('../examples/many') })).rejects.toThrow('10,000 files');
});

test.each([
  ['folder', (entries) => new Map(entries)],
  ['zip', (entries) => ({ 'all.zip': zipSync(Object.fromEntries(entries), { level: 0 }) })],
])('nor do they in a dropped %s', async (_, pack) => {
  const picked = await pick(pack(Object.entries(MANY).map(([path, text]) => [`top/${path}`, strToU8(text)])));
  expect([...picked.files.keys()].sort()).toEqual(['examples/used/main.tf', 'live/main.tf', 'unknot.config.json']);
  expect((await show(picked)).base.summary.status).toBe('1 cycle');
});
