import { expect, test } from 'vitest';
import { filesOf } from '../../testing/source.js';
import { createModuleLoader } from './module-loader.js';
import { environmentSettings, readVariableValues } from './variable-values.js';

const MODULE = 'variable "size" {}\nvariable "zones" { type = list(string) }\n';

function read(files, settings) {
  const loader = createModuleLoader(filesOf({ 'main.tf': MODULE, ...files }));
  const { values, diagnostics } = readVariableValues(loader, loader.load('.'), settings);
  return { size: values.get('size')?.value.value, zones: values.get('zones')?.value.kind, diagnostics };
}

const environment = (entries) => environmentSettings(Object.entries(entries));

test.each([
  ['nothing', {}, [], 'env'],
  ['terraform.tfvars', { 'terraform.tfvars': 'size = "file"' }, [], 'file'],
  ['a flag, though that comes first', {}, [{ name: 'size', value: 'flag' }], 'flag'],
])('TF_VAR_ against %s', (_, files, flags, size) => {
  expect(read(files, [...flags, ...environment({ TF_VAR_size: 'env' })])).toMatchObject({ size, diagnostics: [] });
});

test('TF_VAR_ is an expression for a collection, and may name no variable', () => {
  const settings = environment({ TF_VAR_zones: '["a"]', TF_VAR_other: '1', size: 'no prefix' });
  expect(read({}, settings)).toEqual({ size: undefined, zones: 'tuple', diagnostics: [] });
});

test.each([
  ['a missing file', {}, [{ file: 'prod.tfvars' }]],
  ['an encrypted file', { 'a.auto.tfvars': '$ANSIBLE_VAULT;1.1' }, []],
  ['a broken file', { 'a.auto.tfvars': 'size = = "hunter2"' }, []],
  ['a broken value', {}, environment({ TF_VAR_zones: '["hunter2"' })],
])('%s is a gap, and is not quoted', (_, files, settings) => {
  const { diagnostics } = read(files, settings);
  expect(diagnostics).toMatchObject([{ hidesEdges: true }]);
  expect(diagnostics[0].message).not.toContain('hunter2');
});

test('a broken value that another replaces is never read', () => {
  expect(read({ 'terraform.tfvars': 'zones = []' }, environment({ TF_VAR_zones: '[' })).diagnostics).toEqual([]);
});
