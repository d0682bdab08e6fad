import { expect, test } from 'vitest';
import { findingsOf, withFix } from '../../testing/source.js';

const waiting = (header, argument) => `
  resource "terraform_data" "first" { input = "x" }
  locals { name = terraform_data.first.input }
  ${header} {
    ${argument}
    depends_on = [terraform_data.first]
  }
`;
const REDUNDANT = waiting('resource "terraform_data" "second"', 'input = local.name');

test('fires when references give the order, and removes the entry', async () => {
  const [{ message }] = await findingsOf('redundant-depends-on', REDUNDANT);
  expect(message).toContain('through `local.name`');
  expect((await withFix('drop-depends-on', REDUNDANT)).text).not.toContain('depends_on');
});

test('one fix takes every idle entry of a list, and leaves the others', async () => {
  const more = 'resource "terraform_data" "idle" {}\nresource "terraform_data" "needed" {}';
  const source = waiting('resource "terraform_data" "second"', 'input = [local.name, terraform_data.idle.id]');
  const listing = source.replace(
    '[terraform_data.first]',
    '[terraform_data.first, terraform_data.needed, terraform_data.idle]',
  );
  expect((await withFix('drop-depends-on', `${listing}\n${more}`)).text).toContain(
    'depends_on = [terraform_data.needed]',
  );
});

test.each([
  ['is the only order', waiting('resource "terraform_data" "second"', '')],
  ['defers a read', waiting('data "local_file" "second"', 'filename = local.name')],
])('is silent when the entry %s', async (_, source) => {
  expect(await findingsOf('redundant-depends-on', source)).toEqual([]);
});

test('is silent when only what a caller passes in gives the order', async () => {
  const source = {
    'main.tf': 'module "a" {\n  source = "./m"\n  x = module.a.id\n}',
    'm/main.tf': `variable "x" {}\noutput "id" { value = terraform_data.first.id }\n${waiting('resource "terraform_data" "second"', 'input = var.x')}`,
  };
  expect(await findingsOf('redundant-depends-on', source)).toEqual([]);
});

test.each([
  ['module.app[0].name', 1],
  ['join("", module.app[*].name)', 0],
])('where a data source reads %s, the entry on that call gets %i findings', async (value, count) => {
  const call = waiting('module "app"', 'source = "./app"\ncount = length(local.name)');
  const source = {
    'main.tf': `${call}\ndata "local_file" "key" { filename = ${value} }`,
    'app/main.tf': 'output "name" { value = "x" }',
  };
  expect(await findingsOf('redundant-depends-on', source)).toHaveLength(count);
});

test.each([
  ['has the entry', waiting('module "far"', 'source = "a/b/c"\ncount = length(local.name)')],
  [
    'repeats over the call that has it',
    `${waiting('module "app"', 'source = "./app"\ncount = length(local.name)')}
    module "far" {
      source = "a/b/c"
      count  = length(module.app)
    }`,
  ],
])('is silent when a module whose source is missing %s', async (_, main) => {
  const source = { 'main.tf': main, 'app/main.tf': 'output "name" { value = "x" }' };
  expect(await findingsOf('redundant-depends-on', source)).toEqual([]);
});

test('the last entry of a list takes the blank line above it along', async () => {
  const { text } = await withFix(
    'drop-depends-on',
    `resource "terraform_data" "a" {}
resource "terraform_data" "b" {}
resource "terraform_data" "c" {
  input = terraform_data.b.id
  depends_on = [
    terraform_data.a,

    terraform_data.b
  ]
}
`,
  );
  expect(text).toContain('terraform_data.a,\n ]');
});
