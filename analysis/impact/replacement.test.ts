import { expect, test } from 'vitest';
import { diagnosisOf } from '../../testing/source.js';

const SOURCE = `
  resource "random_id" "seed" { byte_length = 4 }
  resource "terraform_data" "triggered" {
    triggers_replace = random_id.seed.hex
    lifecycle {
      prevent_destroy       = true
      create_before_destroy = true
    }
  }
  resource "terraform_data" "watching" {
    lifecycle { replace_triggered_by = [terraform_data.triggered] }
  }
  resource "terraform_data" "updated" {
    input = random_id.seed.hex
    lifecycle { prevent_destroy = true }
  }
  resource "terraform_data" "shielded" {
    input = random_id.seed.hex
    lifecycle { ignore_changes = [input] }
  }
  resource "terraform_data" "after" { depends_on = [random_id.seed] }
  resource "terraform_data" "apart" {}
  data "http" "probe" { url = random_id.seed.hex }
`;

test('tells what is replaced, changed, deferred, held back and only waiting', async () => {
  const { impact } = await diagnosisOf(SOURCE, { replace: ['random_id.seed'] });
  expect(Object.fromEntries(impact.effects.map(({ id, effect, attributes }) => [id, [effect, ...attributes]]))).toEqual(
    {
      'random_id.seed': ['replaced'],
      'terraform_data.triggered': ['replaced', 'triggers_replace'],
      'terraform_data.watching': ['replaced', 'replace_triggered_by'],
      'terraform_data.updated': ['changed', 'input'],
      'terraform_data.shielded': ['ignored', 'input'],
      'terraform_data.after': ['waits'],
      'data.http.probe': ['deferred', 'url'],
    },
  );
  expect(impact.preventDestroy).toEqual([{ id: 'terraform_data.triggered', certain: true }]);
  expect(impact.createBeforeDestroy).toEqual([{ id: 'random_id.seed', from: 'terraform_data.triggered' }]);
});

test('names the nearest real address', async () => {
  await expect(diagnosisOf(SOURCE, { replace: ['random_id.sed'] })).rejects.toThrow('Did you mean `random_id.seed`?');
});
