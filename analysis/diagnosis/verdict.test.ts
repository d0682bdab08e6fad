import { expect, test } from 'vitest';
import { diagnosisOf } from '../../testing/source.js';

const resource = (body) => `resource "terraform_data" "b" {\n${body}\n}\n`;
const HEALTHY = 'resource "terraform_data" "a" {}\n';
const installed = (entry) => ({
  'more.tf': 'module "novel" {\n  source = "acme/vpc/aws"\n  version = "~> 2.0"\n}\n',
  '.terraform/modules/modules.json': JSON.stringify({
    Modules: [{ Key: 'novel', Dir: '.terraform/modules/m', ...entry }],
  }),
  '.terraform/modules/m/main.tf': HEALTHY,
});

test('input that is wholly understood has no cycles', async () => {
  const source = { 'main.tf': HEALTHY, ...installed({ Source: 'acme/vpc/aws', Version: '2.1.0' }) };
  expect((await diagnosisOf(source)).verdict).toEqual({ kind: 'no-cycles', count: 0, isPartial: false });
});

test.each([
  ['a block', { 'more.tf': 'novel {}\n' }, 'novel'],
  ['a block in JSON', { 'more.tf.json': '{ "novel": { "a": 1 } }' }, 'novel'],
  ['an argument outside any block', { 'more.tf': 'novel = 1\n' }, 'novel'],
  ['an argument of lifecycle', { 'more.tf': resource('lifecycle {\n  novel = []\n}') }, 'novel'],
  ['a block of lifecycle', { 'more.tf': resource('lifecycle {\n  novel {}\n}') }, 'novel'],
  ['a move', { 'more.tf': 'moved {\n  from = 1\n}\n' }, 'moved'],
  ['an import', { 'more.tf': 'import {\n  id = "a"\n}\n' }, 'import'],
  ['a reference', { 'more.tf': resource('input = local.novel') }, 'local.novel'],
  ['a local path', { 'more.tf': 'module "m" {\n  source = "./novel"\n}\n' }, './novel'],
  ['a remote module', { 'more.tf': 'module "novel" {\n  source = "a/b/c"\n}\n' }, 'module.novel'],
  ['a copy of another module', installed({ Source: 'acme/eks/aws', Version: '2.1.0' }), 'module.novel'],
  ['a copy of a prerelease', installed({ Source: 'acme/vpc/aws', Version: '2.1.0-rc1' }), '2.1.0-rc1'],
])('%s that is not understood lowers the verdict, and is named', async (_, more, name) => {
  const { status, diagnostics } = await diagnosisOf({ 'main.tf': HEALTHY, ...more });
  expect(status).toBe('Cannot tell');
  expect(diagnostics).toContainEqual(
    expect.objectContaining({ hidesEdges: true, message: expect.stringContaining(name) }),
  );
});
