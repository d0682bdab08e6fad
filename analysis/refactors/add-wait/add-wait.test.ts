import { expect, test } from 'vitest';
import { buildWith, createModuleLoader } from '../../../parser/index.js';
import { filesOf, findingsOf, withFix } from '../../../testing/source.js';
import { reachOf } from '../../compare/index.js';

const SERVICE = 'resource "google_project_service" "kms" { service = "cloudkms.googleapis.com" }\n';
const RING = 'resource "google_kms_key_ring" "ring" {\n  name = "ring"\n}\n';
const call = (name, source, more = '') => `module "${name}" {\n  source = "./${source}"\n  ${more}\n}\n`;

async function fixed(files) {
  const result = await withFix('add-depends-on', files, { root: '.' });
  expect(result.fix).toMatchObject({ safety: 'safe', resolves: true });
  expect(result.after.cycles).toEqual([]);
  expect(result.after.findings.filter(({ needs }) => needs)).toEqual([]);
  return result;
}

test('a wait leaves a module by a new output', async () => {
  const { text } = await fixed({ 'main.tf': RING + call('apis', 'apis'), 'apis/main.tf': SERVICE });
  expect(text).toContain('depends_on = [module.apis.project_service_kms_ready]');
  expect(text).toMatch(/output "project_service_kms_ready" \{[^}]*depends_on = \[google_project_service.kms\]/);
});

test('an output that waits for just that is used, and one that waits for more is not', async () => {
  const outputs = `resource "terraform_data" "slow" {}
    output "all" { value = [google_project_service.kms.id, terraform_data.slow.id] }
    output "id" { value = google_project_service.kms.id }\n`;
  const { text } = await fixed({ 'main.tf': RING + call('apis', 'apis'), 'apis/main.tf': SERVICE + outputs });
  expect(text).toContain('depends_on = [module.apis.id]');
});

test('a wait enters nested modules by variables, and defers no read there', async () => {
  const { text, fix, after } = await fixed({
    'main.tf': SERVICE + call('app', 'app'),
    'app/main.tf': call('keys', 'keys'),
    'app/keys/main.tf': `${RING}data "google_project" "own" {}\n`,
  });
  expect(text).toContain('wait_for_project_service_kms = google_project_service.kms');
  expect(text).toContain('wait_for_project_service_kms = var.wait_for_project_service_kms');
  expect(fix.costs).toEqual([]);
  expect(after.dataSources).toMatchObject([{ read: 'plan' }]);
});

test('two calls of one module are both mended, with one variable', async () => {
  const { text } = await fixed({
    'main.tf': call('apis', 'apis') + call('a', 'keys') + call('b', 'keys'),
    'apis/main.tf': SERVICE,
    'keys/main.tf': RING,
  });
  expect(text.match(/wait_for_project_service_kms = module.apis.project_service_kms_ready/g)).toHaveLength(2);
  expect(text.match(/variable "wait_for/g)).toHaveLength(1);
  expect(text).toContain('depends_on = [var.wait_for_project_service_kms]');
});

test('a later call uses the variable that an earlier fix made', async () => {
  const { files } = await fixed({ 'main.tf': SERVICE + call('a', 'keys'), 'keys/main.tf': RING });
  const again = await fixed(new Map([...files, ['more.tf', call('b', 'keys')]]));
  expect(again.files.get('keys/main.tf')).toBe(files.get('keys/main.tf'));
});

test('a read that the new wait defers is stated', async () => {
  const { fix } = await fixed({
    'main.tf': `${SERVICE + RING + call('audit', 'audit', 'depends_on = [google_kms_key_ring.ring]')}
      data "google_project" "direct" { depends_on = [google_kms_key_ring.ring] }`,
    'audit/main.tf': 'data "google_project" "own" {}\n',
  });
  expect(fix.costs).toEqual([
    'Whenever `google_project_service.kms` changes, `module.audit.data.google_project.own` is read during apply.',
  ]);
});

test('a create_before_destroy that the new wait spreads is stated', async () => {
  const { fix } = await fixed(SERVICE + RING.replace('}', 'lifecycle { create_before_destroy = true }\n}'));
  expect(fix.costs).toEqual([expect.stringMatching(/^`google_project_service.kms` takes on `create_before_destroy`/)]);
});

test('one that spreads to a fixed name is not safe', async () => {
  const { fix } = await withFix(
    'add-depends-on',
    `resource "aws_lambda_function" "f" { function_name = "f" }
    resource "aws_api_gateway_rest_api" "api" {}
    resource "aws_api_gateway_integration" "i" {
      rest_api_id = aws_api_gateway_rest_api.api.id
      uri         = aws_lambda_function.f.invoke_arn
    }
    resource "aws_api_gateway_deployment" "d" {
      rest_api_id = aws_api_gateway_rest_api.api.id
      lifecycle { create_before_destroy = true }
    }`,
  );
  expect(fix.safety).toBe('unverified');
  expect(fix.costs[0]).toContain('`aws_lambda_function.f` will not be replaced under the same name');
});

test('a counted call hands over one output, where the whole call would close a loop', async () => {
  const { text } = await fixed({
    'main.tf': call('apis', 'apis', 'count = 1\nring = module.keys.id') + call('keys', 'keys'),
    'apis/main.tf': `${SERVICE}variable "ring" {}\nresource "terraform_data" "later" { input = var.ring }\n`,
    'keys/main.tf': `${RING}output "id" { value = google_kms_key_ring.ring.id }\n`,
  });
  expect(text).toContain('= try(module.apis[0].project_service_kms_ready, null)');
});

test.each([
  ['terraform_data.a # why\n', 'terraform_data.a, # why\n google_project_service.kms,\n'],
  ['terraform_data.a\n', 'terraform_data.a,\n google_project_service.kms,\n'],
])('a list that ends in %j gets a line of its own', async (last, wanted) => {
  const ring = RING.replace('}', `  depends_on = [\n    ${last}  ]\n}`);
  expect((await fixed(`${SERVICE + ring}resource "terraform_data" "a" {}\n`)).text).toContain(wanted);
});

test('where there is no patch, the finding says why', async () => {
  const json = JSON.stringify({ resource: { google_kms_key_ring: { ring: { name: 'ring' } } } });
  const [finding] = await findingsOf('missing-order', { 'main.tf': SERVICE, 'ring.tf.json': json });
  expect(finding).toMatchObject({ fixes: [], obstacle: '`google_kms_key_ring.ring` is written in JSON' });
});

test('a new input of a repeated call leaves its other inputs out of the proof', async () => {
  const files = (more) => ({
    'main.tf': SERVICE + call('keys', 'keys', `for_each = toset(["a"])\nname = each.key\n${more}`),
    'keys/main.tf': `${RING}variable "name" {}\nvariable "after" { default = null }\n`,
  });
  const [before, after] = ['', 'after = google_project_service.kms'].map((more) =>
    buildWith(createModuleLoader(filesOf(files(more))), '.'),
  );
  expect([...reachOf(before, after).affected].map(({ id }) => id)).not.toContain('module.keys.var.name');
});
