import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../testing/command.js';
import { ringOf } from '../testing/source.js';
import { analyseTarget } from './open-path.js';
import { readServed, servedPath } from './server/served-path.js';
import { targetOf } from './target.js';

const analysePath = async (path, flags = {}) => analyseTarget(await targetOf(path, flags), flags);

const CALLS_WHERE = `
  variable "where" {
    type    = string
    const   = true
    default = "../plain"
  }
  module "m" { source = var.where }
`;
const MODULES = { 'plain/main.tf': 'locals {}', 'ring/main.tf': ringOf(2) };
const BY_FILE = { ...MODULES, 'app/main.tf': CALLS_WHERE, 'app/terraform.tfvars': 'where = "../ring"' };
const BY_CALLER = {
  ...MODULES,
  'app/main.tf': 'module "outer" {\n  source = "../outer"\n  where = "../ring"\n}',
  'outer/main.tf': CALLS_WHERE,
};
const SETTERS = [
  ['a variable file', BY_FILE],
  ['the caller', BY_CALLER],
];

test.each(SETTERS)('follows a source that %s sets', async (_, source) => {
  const { cycles, diagnostics } = await analysePath(join(folderWith(source), 'app'));
  expect(diagnostics).toEqual([]);
  expect(cycles).toHaveLength(1);
});

test.each(SETTERS)('a module whose source %s sets is no root', async (_, source) => {
  expect((await analysePath(folderWith(source))).project.roots).toEqual(['app']);
});

test('a folder that a variable file names is watched before it exists', async () => {
  const folder = folderWith({ 'main.tf': CALLS_WHERE, 'terraform.tfvars': 'where = "./later"' });
  const served = servedPath(folder);
  await readServed(served);
  expect([...served.stamps.keys()]).toContain(join(folder, 'later'));
});

test.each([
  ['--var', { name: 'where', value: '../ring' }],
  ['--var-file', { file: 'ring.tfvars' }],
])('follows a source that %s sets', async (_, setting) => {
  const folder = folderWith({ ...MODULES, 'app/main.tf': CALLS_WHERE, 'app/ring.tfvars': 'where = "../ring"' });
  expect((await analysePath(join(folder, 'app'), { variables: [setting] })).cycles).toHaveLength(1);
});
