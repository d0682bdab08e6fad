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

const REGION = 'data "aws_region" "here" {}\nlocals { region = data.aws_region.here.region }\n';

test.each([
  ['nothing', '', 'note'],
  ['an output', 'output "region" { value = local.region }', 'note'],
  ['tags', 'resource "aws_vpc" "a" { tags = { region = local.region } }', 'note'],
  [
    'a policy, through its document',
    `data "aws_iam_policy_document" "a" { policy_id = local.region }
     resource "aws_iam_policy" "a" { policy = data.aws_iam_policy_document.a.json }`,
    'note',
  ],
  ['a resource without instances', 'resource "aws_s3_bucket" "a" {\ncount = 0\nbucket = local.region\n}', 'note'],
  [
    'an ignored argument',
    'resource "aws_s3_bucket" "a" {\nbucket = local.region\nlifecycle { ignore_changes = [bucket] }\n}',
    'note',
  ],
  ['a name', 'resource "aws_s3_bucket" "a" { bucket = local.region }', 'warning'],
  ['a count', 'resource "aws_vpc" "a" { count = local.region == "eu-west-1" ? 1 : 0 }', 'warning'],
  ['a module without source', 'module "a" {\nsource = "acme/a/aws"\nregion = local.region\n}', 'warning'],
])('a deferred read that reaches %s', async (_, user, severity) => {
  expect(await findingsOf('module-depends-on', calling(REGION + user))).toMatchObject([{ severity }]);
});

test.each(['module.web.region', 'jsonencode(module.web)'])('names what %s may replace outside', async (value) => {
  const source = calling(`data "aws_partition" "idle" {}\n${REGION}output "region" { value = local.region }`);
  source['main.tf'] += `resource "aws_s3_bucket" "logs" { bucket = ${value} }`;
  const [{ severity, message, chain }] = await findingsOf('module-depends-on', source);
  expect([severity, chain[0].node]).toEqual(['warning', 'module.web.data.aws_region.here']);
  expect(message).toContain('`aws_s3_bucket.logs` may then be replaced, since its `bucket`');
});
