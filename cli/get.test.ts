// `--get` through the built command, with a stand-in for Terraform. `check:terraform` tries it with the real one.
import { readdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, unknot } from '../testing/command.js';
import { repositoryWith, shell } from '../testing/git.js';
import { standInTerraform } from '../testing/stand-in-terraform.js';

const SOURCE = 'git::https://example.test/network.git?ref=v1';
const REGISTRY_SOURCE = 'example/network/aws';

/** The output does not come from `peer`, so the caller's loop is none. */
const OPEN_NETWORK = `variable "peer" { default = "" }
resource "terraform_data" "network" {}
resource "terraform_data" "peering" { input = var.peer }
output "id" { value = terraform_data.network.id }
`;
const KNOTTED_NETWORK = OPEN_NETWORK.replace('terraform_data.network.id', 'terraform_data.peering.id');

const callOf = (source, version) => `module "network" {
  source = "${source}"
  ${version ? `version = "${version}"` : ''}
  peer = terraform_data.gateway.id
}
resource "terraform_data" "gateway" { input = module.network.id }
`;

function check(root, bin, cache, flags = ['--get']) {
  const { status, stdout, stderr } = unknot(['check', root, '--json', ...flags], {
    env: { PATH: bin, XDG_CACHE_HOME: cache },
  });
  return { exit: status, stderr, ...(stdout && JSON.parse(stdout)) };
}

const certaintyOf = ({ cycles }) => cycles.map(({ certain }) => certain);
const messagesOf = ({ diagnostics }) => diagnostics.map(({ message }) => message).join('\n');

test('downloads nothing unasked', () => {
  const { bin, asked } = standInTerraform({ [SOURCE]: OPEN_NETWORK });
  expect(certaintyOf(check(folderWith(callOf(SOURCE)), bin, folderWith({}), []))).toEqual([false]);
  expect(asked()).toEqual([]);
});

test.each(['terraform', 'tofu'])('downloads with %s into the cache, and settles a possible loop', (name) => {
  const { bin } = standInTerraform({ [`${REGISTRY_SOURCE} 1.0.0`]: OPEN_NETWORK }, name);
  const root = folderWith(callOf(REGISTRY_SOURCE, '1.0.0'));
  const cache = folderWith({});
  const report = check(root, bin, cache);
  expect(report).toMatchObject({ exit: 0, cycles: [] });
  expect(report.nodes.map(({ id }) => id)).toContain('module.network.terraform_data.peering');
  expect(readdirSync(root)).toEqual(['main.tf']);
  expect(readdirSync(join(cache, 'unknot/modules'))).toHaveLength(1);
});

test('downloads a module that has a required variable', () => {
  const { bin } = standInTerraform({ [SOURCE]: KNOTTED_NETWORK.replace('{ default = "" }', '{}') });
  expect(certaintyOf(check(folderWith(callOf(SOURCE)), bin, folderWith({})))).toEqual([true]);
});

test('downloads each source and version once, whichever root asks', () => {
  const modules = { [`${REGISTRY_SOURCE} 1.0.0`]: OPEN_NETWORK, [`${REGISTRY_SOURCE} 2.0.0`]: KNOTTED_NETWORK };
  const { bin, asked } = standInTerraform(modules);
  const cache = folderWith({});
  const loopsWith = (version) => certaintyOf(check(folderWith(callOf(REGISTRY_SOURCE, version)), bin, cache));
  expect(['1.0.0', '2.0.0', '1.0.0', '2.0.0'].map(loopsWith)).toEqual([[], [true], [], [true]]);
  expect(asked()).toEqual(Object.keys(modules));
});

test.each([
  [SOURCE.replace('v1', 'main'), undefined],
  [SOURCE.replace('?ref=v1', ''), undefined],
  [REGISTRY_SOURCE, '~> 1.0'],
  [REGISTRY_SOURCE, undefined],
])('downloads %s %s anew in each run, and uses no old copy when that fails', (source, version) => {
  const [root, cache] = [folderWith(callOf(source, version)), folderWith({})];
  const asked = version ? `${source} ${version}` : source;
  const loopsWith = (text) => certaintyOf(check(root, standInTerraform({ [asked]: text }).bin, cache));
  expect([OPEN_NETWORK, KNOTTED_NETWORK, undefined].map(loopsWith)).toEqual([[], [true], [false]]);
});

test.each([
  ['an exact version', '1.0.0', 0],
  ['a range', '~> 1.0', 1],
])('--since downloads what the old call asked for only if it cannot move: %s', (_, before, count) => {
  const root = repositoryWith(callOf(REGISTRY_SOURCE, before));
  writeFileSync(join(root, 'main.tf'), callOf(REGISTRY_SOURCE, '1.2.0'));
  const { bin } = standInTerraform({
    [`${REGISTRY_SOURCE} ${before}`]: KNOTTED_NETWORK,
    [`${REGISTRY_SOURCE} 1.2.0`]: KNOTTED_NETWORK,
  });
  const report = check(root, bin + delimiter + process.env.PATH, folderWith({}), ['--get', '--since', 'HEAD']);
  expect(report.cycles).toHaveLength(count);
});

test('a kept copy that has lost its files is downloaded again', () => {
  const { bin, asked } = standInTerraform({ [`${REGISTRY_SOURCE} 1.0.0`]: KNOTTED_NETWORK });
  const [root, cache] = [folderWith(callOf(REGISTRY_SOURCE, '1.0.0')), folderWith({})];
  check(root, bin, cache);
  shell(cache, 'find . -name "*.tf" -delete');
  expect([check(root, bin, cache), check(root, bin, cache)].map(certaintyOf)).toEqual([[true], [true]]);
  expect(asked()).toHaveLength(2);
});

test('a failed download stays opaque with its reason, and is tried again', () => {
  const root = folderWith(callOf(SOURCE));
  const cache = folderWith({});
  const report = check(root, standInTerraform({}).bin, cache);
  expect(certaintyOf(report)).toEqual([false]);
  expect(messagesOf(report)).toMatch(/`module\.network` could not be downloaded.*repository not found/);
  expect(messagesOf(report)).not.toContain('on main.tf line');

  expect(check(root, standInTerraform({ [SOURCE]: OPEN_NETWORK }).bin, cache).cycles).toEqual([]);
});

test('the reason leaves out a password in the source', () => {
  const root = folderWith(callOf('git::https://user:dummy-password@example.test/network.git'));
  const messages = messagesOf(check(root, standInTerraform({}).bin, folderWith({})));
  expect(messages).toContain('example.test/network.git');
  expect(messages).not.toContain('dummy-password');
});

test('says what it needs when neither program is on PATH', () => {
  const { exit, stderr } = check(folderWith(callOf(SOURCE)), folderWith({}), folderWith({}));
  expect(exit).toBe(2);
  expect(stderr).toMatch(/--get needs `terraform` or `tofu`/);
});
