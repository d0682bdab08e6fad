import { expect, test } from 'vitest';
import { diagnosisOf } from '../../testing/source.js';
import { ALL_ROOTS } from '../index.js';

const filesWith = (source, files) => ({ 'app/terragrunt.hcl': `terraform { source = "${source}" }`, ...files });
const check = (source, files) => diagnosisOf(filesWith(source, files), { root: 'app' });

const LOOP = 'locals {\n  a = local.b\n  b = local.a\n}\n';
const CALL = 'module "x" { source = "./extra" }';

test.each([
  ['../modules/app', ['error']],
  ['../modules//app', []],
  ['..//modules/app', []],
  ['file://${get_repo_root()}/modules//app', []],
])('a module from %s calls one beside it', async (source, severities) => {
  const files = { 'modules/app/main.tf': 'module "x" { source = "../label" }', 'modules/label/main.tf': 'locals {}' };
  expect((await check(source, files)).diagnostics.map(({ severity }) => severity)).toEqual(severities);
});

test("a unit's folders are laid over the module's", async () => {
  const files = { 'module/main.tf': CALL, 'module/extra/main.tf': 'locals {}', 'app/extra/more.tf': LOOP };
  expect((await check('../module', files)).status).toBe('1 cycle');
});

test('a module that a unit keeps below its folder is found, and is no root', async () => {
  const files = { 'module/main.tf': 'locals {}', 'app/more.tf': CALL, 'app/extra/main.tf': LOOP };
  expect((await check('../module', files)).status).toBe('1 cycle');
  const { nodes } = await diagnosisOf(filesWith('../module', files), { root: ALL_ROOTS });
  expect(nodes.map(({ id }) => id)).toEqual(['app']);
});

test.each([
  ['file("${path.module}/n.txt")', { 'module/n.txt': '1', 'app/n.txt': '2' }, '1 cycle'],
  ['file("n.txt")', { 'module/n.txt': '2', 'app/n.txt': '1' }, 'No cycles'],
  ['length(fileset(path.module, "*.txt"))', { 'module/a.txt': '', 'app/b.txt': '' }, '1 cycle'],
])("%s finds the unit's files", async (count, files, status) => {
  const module = `
    resource "terraform_data" "s" {
      count = ${count}
      provisioner "local-exec" { command = join(",", terraform_data.s[*].id) }
    }`;
  expect((await check('../module', { ...files, 'module/main.tf': module })).status).toBe(status);
});
