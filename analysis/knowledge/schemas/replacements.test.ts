import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { BUNDLED_PROVIDERS, loadReplacements, loadResourceSchemas } from './bundled.js';
import { flagAt, NOT_ASKED } from './replacements.js';
import { fieldAt } from './schema.js';

const tablesOf = (name) => Promise.all([loadResourceSchemas(name), loadReplacements(`hashicorp/${name}`)]);

test.each([...BUNDLED_PROVIDERS, 'terraform'])('the flags of %s fit its schemas', async (name) => {
  const [{ version, schemas }, table] = await tablesOf(name);
  expect(table?.version, 'Run `npm run replacements`').toBe(schemas.size ? version : undefined);
  const strays = Object.entries(table?.types ?? {}).flatMap(([type, row]) =>
    row.split(' ').filter((entry) => entry && !fieldAt(schemas.get(type), entry.replace(NOT_ASKED, '').split('.'))),
  );
  expect(strays).toEqual([]);
});

describe.each(['aws', 'azurerm', 'google'])('%s', (name) => {
  test('has answered for nine in ten of its types', async () => {
    const [{ schemas }, { types }] = await tablesOf(name);
    expect(Object.keys(types).length / schemas.size).toBeGreaterThan(0.9);
  });

  test('has a table that is small to download', () => {
    const text = readFileSync(new URL(`replacements/${name}.json`, import.meta.url));
    expect(gzipSync(text).length).toBeLessThan(400_000);
  });
});

test.each([
  ['server', 'name', 'flagged'],
  ['server', 'name_prefix', 'unflagged'],
  ['server', 'disk', 'inside'],
  ['server', 'disk.image', 'flagged'],
  ['server', 'disk.size', 'unflagged'],
  ['server', 'network.subnet', 'flagged'],
  ['server', 'plan', undefined],
  ['server', 'plan.tier', undefined],
  ['setting', 'name', 'unflagged'],
  ['other', 'name', undefined],
  ['constructor', 'name', undefined],
])('%s.%s is %s', (type, place, flag) => {
  const table = { version: '', types: { server: 'disk.image name network ?plan', setting: '' } };
  expect(flagAt(table, type, place.split('.'))).toBe(flag);
});
