import { expect, test } from 'vitest';
import { withFix } from '../../../testing/source.js';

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
  expect(text).toContain('depends_on = [module.apis.kms_ready]');
  expect(text).toMatch(/output "kms_ready" \{[^}]*depends_on = \[google_project_service.kms\]/);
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
  expect(text).toContain('wait_for_kms = google_project_service.kms');
  expect(text).toContain('wait_for_kms = var.wait_for_kms');
  expect(fix.costs).toEqual([]);
  expect(after.dataSources).toMatchObject([{ read: 'plan' }]);
});

test('two calls of one module are both mended, with one variable', async () => {
  const { text } = await fixed({
    'main.tf': call('apis', 'apis') + call('a', 'keys') + call('b', 'keys'),
    'apis/main.tf': SERVICE,
    'keys/main.tf': RING,
  });
  expect(text.match(/wait_for_kms = module.apis.kms_ready/g)).toHaveLength(2);
  expect(text.match(/variable "wait_for/g)).toHaveLength(1);
  expect(text).toContain('depends_on = [var.wait_for_kms]');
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
