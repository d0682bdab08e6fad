import { expect, test } from 'vitest';
import { findingsOf, withFix } from '../../testing/source.js';

const calling = (inner) => ({
  'main.tf': `
    resource "terraform_data" "first" {}
    module "web" {
      source     = "./web"
      depends_on = [terraform_data.first]
    }
  `,
  'web/main.tf': `${inner}\n\nresource "terraform_data" "server" {}\n`,
});
const WITH_LOOKUP = calling('data "aws_region" "here" {}');

test('fires on a deferred read, and its fix frees the read but keeps the order', async () => {
  expect(await findingsOf('module-depends-on', WITH_LOOKUP)).toMatchObject([
    { location: { file: 'main.tf', line: 4 } },
  ]);
  const { after } = await withFix('narrow-depends-on', WITH_LOOKUP);
  expect(after.dataSources).toMatchObject([{ read: 'plan' }]);
  expect(after.order.longestChain).toEqual(['terraform_data.first', 'module.web.terraform_data.server']);
});

test('is silent on a module that reads nothing', async () => {
  expect(await findingsOf('module-depends-on', calling(''))).toEqual([]);
});

test('offers no fix that frees a lookup of the very thing waited for', async () => {
  const source = calling('variable "path" {}\ndata "local_file" "key" { filename = var.path }');
  source['main.tf'] = source['main.tf']
    .replace('"first" {}', '"first" { input = "key" }')
    .replace('"./web"', '"./web"\npath = terraform_data.first.input');
  expect(await findingsOf('module-depends-on', source)).toMatchObject([{ fixes: [] }]);
});

test('does not blame a call for a read beside it', async () => {
  const source = {
    'main.tf': 'module "site" { source = "./site" }',
    'site/main.tf': `${calling('')['main.tf']}\ndata "local_file" "key" { filename = jsonencode(module.web) }`,
    'site/web/main.tf': 'output "name" { value = "x" }',
  };
  expect(await findingsOf('module-depends-on', source)).toEqual([]);
});

test("does not blame a call for the wait that it takes on from another's `depends_on`", async () => {
  const source = {
    'main.tf': `
      resource "terraform_data" "first" {}
      data "aws_region" "here" {}
      module "apps" {
        source     = "./app"
        count      = 2
        depends_on = [terraform_data.first]
      }
      module "web" {
        source     = "./web"
        count      = length(module.apps)
        depends_on = [data.aws_region.here]
      }
    `,
    'app/main.tf': 'output "name" { value = "x" }',
    'web/main.tf': 'data "aws_region" "here" {}',
  };
  expect(await findingsOf('module-depends-on', source)).toEqual([]);
});
