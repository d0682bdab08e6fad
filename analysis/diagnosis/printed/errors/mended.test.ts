// "Mended" exits 0, so each way to be wrong about it has a test.
import { expect, test } from 'vitest';
import { API_IS_OFF, diagnosisBeside, errorOn, errorText, KEY_RING } from '../../../../testing/errors.js';
import { diagnosisOf } from '../../../../testing/source.js';

const standing = ({ error }) => (error.isMended ? 'mended' : error.mayBeMended ? 'may be' : 'error');
const BLOCK = 'resource "terraform_data" "r"';
const COUNT_ERROR = errorText('Invalid count argument', {
  block: BLOCK,
  detail: 'It cannot be determined until apply.',
});

test('a root that never had the fault is not chosen to call it mended', async () => {
  const text = errorText('Invalid function argument', {
    block: BLOCK,
    code: 'input = file("key.pem")',
    detail: 'no file exists at "key.pem"',
  });
  const source = { 'dev/main.tf': `${BLOCK} {}`, 'prod/main.tf': `${BLOCK} {\n  input = file("key.pem")\n}` };
  const diagnosis = await diagnosisBeside(source, text);
  expect([diagnosis.root, standing(diagnosis)]).toEqual(['prod', 'error']);
});

test.each([
  ['var.on ? length(terraform_data.x.id) : 1', undefined, 'may be'],
  ['var.on ? length(terraform_data.x.id) : 1', [{ name: 'on', value: 'false' }], 'mended'],
  ['var.on ? 2 : 1', undefined, 'mended'],
])('a count of %s with the variables %j', async (count, variables, expected) => {
  const source = `variable "on" {\n  type = bool\n  default = false\n}\nresource "terraform_data" "x" {}\n${BLOCK} {\n  count = ${count}\n}\n`;
  expect(standing(await diagnosisBeside(source, COUNT_ERROR, { variables }))).toBe(expected);
});

test.each([
  ['mock_outputs = { id = 1 }', 'mended'],
  ['mock_outputs = { other = 1 }', 'error'],
  ['skip_outputs = true', 'error'],
  ['mock_outputs = { id = 1 }\n  mock_outputs_allowed_terraform_commands = ["plan"]', 'may be'],
])('a unit that reads `id`, with %j', async (setting, expected) => {
  const source = {
    'app/terragrunt.hcl': `dependency "vpc" {\n  config_path = "../vpc"\n  ${setting}\n}\ninputs = { id = dependency.vpc.outputs.id }\n`,
    'app/main.tf': 'variable "id" {}',
    'vpc/terragrunt.hcl': '',
    'vpc/main.tf': 'output "id" {\n  value = 1\n}',
  };
  const text =
    '12:00:00.000 ERROR  ./vpc/terragrunt.hcl is a dependency of ./app/terragrunt.hcl but detected no outputs.\n';
  expect(standing(await diagnosisBeside(source, text, { root: 'app' }))).toBe(expected);
});

test('a loop of moves may be from another root, where there is no `moved` block at all', async () => {
  const text = errorText('Cyclic dependency in move statements', { detail: '  - main.tf:1,1: a_b.c → a_b.d' });
  expect(standing(await diagnosisBeside(`${BLOCK} {}`, text))).toBe('may be');
});

test('a lookup is mended once the resource is read in its place', async () => {
  const text = errorOn('data.aws_vpc.main', 'no matching EC2 VPC found');
  expect(standing(await diagnosisBeside('resource "aws_vpc" "main" {}', text))).toBe('mended');
  expect(standing(await diagnosisBeside(`${BLOCK} {}`, text))).toBe('error');
});

test('a wait that the log shows was kept mends nothing', async () => {
  const source = KEY_RING.replace('count    = 40', 'count = 1\n    depends_on = [google_project_service.kms]');
  const error = errorOn('google_kms_key_ring.records[0]', API_IS_OFF);
  const steps = `google_project_service.kms: Creating...\ngoogle_project_service.kms: Creation complete after 3s\ngoogle_kms_key_ring.records[0]: Creating...\n`;
  expect(standing(await diagnosisBeside(source, error))).toBe('may be');
  expect(standing(await diagnosisBeside(source, steps + error))).toBe('error');
});

test('no wait mends a kind that is looked up during plan', async () => {
  const source = `resource "helm_release" "a" {}\nresource "kubernetes_manifest" "b" {\n  depends_on = [helm_release.a]\n}\n`;
  const text = errorOn('kubernetes_manifest.b', 'Failed to determine GroupVersionResource for manifest');
  const diagnosis = await diagnosisBeside(source, text);
  expect([standing(diagnosis), diagnosis.error.remedy]).toEqual(['error', expect.stringContaining('`-target`')]);
});

test('a quoted part of an error, with no block, leads to the one wait that fits', async () => {
  const { reported, findings } = await diagnosisOf(KEY_RING, { printed: [API_IS_OFF.replace(/^.*?: /, '')] });
  expect(reported).toMatchObject([{ cause: 'not-enabled', finding: findings[0].id }]);
  await expect(diagnosisOf(KEY_RING, { printed: ['The bucket was not found, sadly.'] })).rejects.toThrow(
    'holds no error',
  );
});

test('a module that is opened without its root says so', async () => {
  const text = errorOn('module.app.data.aws_vpc.main', 'no matching EC2 VPC found');
  expect((await diagnosisBeside('data "aws_vpc" "main" {}', text)).error.wanted).toContain('`module.app`');
});
