import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../testing/command.js';
import { ringOf } from '../testing/source.js';
import { readServed } from './server/read-served.js';
import { analyseWorkspace, openWorkspace } from './workspace.js';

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
  const workspace = await openWorkspace(join(folderWith(source), 'app'), 'root');
  const { cycles, diagnostics } = await analyseWorkspace(workspace, {});
  expect(diagnostics).toEqual([]);
  expect(cycles).toHaveLength(1);
});

test.each(SETTERS)('a module whose source %s sets is no root', async (_, source) => {
  expect((await openWorkspace(folderWith(source), 'tree')).roots).toEqual(['app']);
});

test('a folder that a variable file names is watched before it exists', async () => {
  const folder = folderWith({ 'main.tf': CALLS_WHERE, 'terraform.tfvars': 'where = "./later"' });
  expect((await readServed(folder)).watched).toContain(join(folder, 'later'));
});

test.each([
  ['--var', { name: 'where', value: '../ring' }],
  ['--var-file', { file: 'ring.tfvars' }],
])('follows a source that %s sets', async (_, setting) => {
  const folder = folderWith({ ...MODULES, 'app/main.tf': CALLS_WHERE, 'app/ring.tfvars': 'where = "../ring"' });
  const workspace = await openWorkspace(join(folder, 'app'), 'root', { variables: [setting] });
  expect((await analyseWorkspace(workspace, {})).cycles).toHaveLength(1);
});
