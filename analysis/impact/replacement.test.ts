import { expect, test } from 'vitest';
import { diagnosisOf } from '../../testing/source.js';
import { impactNotes } from '../formats/index.js';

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

test.each([
  ['var.size', '`--change`'],
  ['module.inner', 'name a resource inside it'],
  ['data.http.probe', 'behind it'],
  ['module.hidden["a"].aws_vpc.main', 'The source of `module.hidden` is missing'],
])('says what to do instead of replacing %s', async (address, advice) => {
  const files = {
    'main.tf': `${SOURCE}
      variable "size" {}
      module "inner" { source = "./inner" }
      module "hidden" { source = "acme/hidden/aws" }`,
    'inner/main.tf': 'resource "terraform_data" "a" {}',
  };
  await expect(diagnosisOf(files, { replace: [address] })).rejects.toThrow(advice);
});

test('replacing what has no instances does nothing, and says why', async () => {
  const source = `
    resource "terraform_data" "off" { count = 0 }
    module "hidden" {
      source     = "acme/hidden/aws"
      depends_on = [terraform_data.off]
    }
  `;
  const { impact } = await diagnosisOf(source, { replace: ['terraform_data.off'] });
  expect(impact.effects).toEqual([]);
  expect(impactNotes(impact)[0]).toContain('`terraform_data.off` has no instances');
});

test.each([
  ['terraform_data.disk[0]', true],
  ['terraform_data.disk', false],
])('says when replacing %s leaves instances alone', async (address, isSome) => {
  const source = `
    resource "terraform_data" "disk" { count = 3 }
    resource "terraform_data" "mount" {
      count            = 3
      triggers_replace = terraform_data.disk[count.index].id
    }
  `;
  const { impact } = await diagnosisOf(source, { replace: [address] });
  expect(impact.effects.map(({ explanation }) => explanation.includes('1 of its 3'))).toEqual([isSome, isSome]);
});

test('all that takes on create_before_destroy from one resource is one note', async () => {
  const source = `
    resource "terraform_data" "a" {}
    resource "terraform_data" "b" { triggers_replace = terraform_data.a.id }
    resource "terraform_data" "c" {
      input = terraform_data.b.id
      lifecycle { create_before_destroy = true }
    }
  `;
  const { impact } = await diagnosisOf(source, { replace: ['terraform_data.a'] });
  expect(impactNotes(impact)).toEqual([expect.stringContaining('`terraform_data.b`, `terraform_data.a` take on')]);
});
