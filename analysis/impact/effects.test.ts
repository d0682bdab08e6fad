import { expect, test } from 'vitest';
import { diagnosisOf } from '../../testing/source.js';
import { impactNotes } from '../formats/index.js';

const impactOfChanging = async (source, ...change) => (await diagnosisOf(source, { change })).impact;
const verdicts = ({ effects }) => Object.fromEntries(effects.map(({ id, effect }) => [id, effect]));
const effectAt = ({ effects }, wanted) => effects.find(({ id }) => id === wanted);

const PROVIDERS = {
  'main.tf': `
    variable "region" { default = "eu-west-1" }
    variable "backup" { default = "us-west-2" }
    provider "aws" { region = var.region }
    provider "aws" {
      alias  = "backup"
      region = var.backup
    }
    data "aws_region" "here" {}
    resource "terraform_data" "note" { input = data.aws_region.here.name }
    resource "aws_s3_bucket" "copy" {
      provider = aws.backup
      lifecycle {
        prevent_destroy = true
        ignore_changes  = all
      }
    }
    resource "terraform_data" "link" { input = aws_s3_bucket.copy.arn }
    module "inherits" { source = "./inner" }
    module "passed" {
      source    = "./inner"
      providers = { aws = aws.backup }
    }
  `,
  'inner/main.tf': `
    resource "aws_vpc" "main" {}
    module "hidden" { source = "acme/hidden/aws" }
    resource "terraform_data" "reader" { input = module.hidden.id }
  `,
};

const mayChange = (...ids) => Object.fromEntries(ids.map((id) => [id, 'may-change']));
const inside = (call) => ['aws_vpc.main', 'module.hidden', 'terraform_data.reader'].map((id) => `module.${call}.${id}`);

test("a provider's setting may change its objects, those of modules that inherit it, and what uses them", async () => {
  const impact = await impactOfChanging(PROVIDERS, 'var.region');
  expect(verdicts(impact)).toEqual(mayChange('data.aws_region.here', 'terraform_data.note', ...inside('inherits')));
  expect(effectAt(impact, 'data.aws_region.here').explanation).toContain('`aws`, whose settings follow `var.region`');
  expect(impact.preventDestroy).toEqual([]);
});

test("an alias's setting may change only what names it or is passed it", async () => {
  const impact = await impactOfChanging(PROVIDERS, 'var.backup');
  expect(verdicts(impact)).toEqual(mayChange('aws_s3_bucket.copy', 'terraform_data.link', ...inside('passed')));
  expect(impact.preventDestroy).toEqual([{ id: 'aws_s3_bucket.copy', certain: false }]);
});

test("a new key into an OpenTofu provider's instances may change the resource", async () => {
  const source = `
    variable "region" { default = "eu-west-1" }
    provider "aws" {
      alias    = "each"
      for_each = toset(["eu-west-1", "us-west-2"])
      region   = each.key
    }
    resource "aws_vpc" "picked" { provider = aws.each[var.region] }
    resource "aws_vpc" "fixed" { provider = aws.each["us-west-2"] }
  `;
  expect(verdicts(await impactOfChanging(source, 'var.region'))).toEqual(mayChange('aws_vpc.picked'));
});

const configuredFrom = (host) => `
  resource "aws_eks_cluster" "shop" { name = "shop" }
  module "hidden" {
    source = "acme/hidden/aws"
    name   = aws_eks_cluster.shop.id
  }
  provider "kubernetes" { host = ${host} }
  resource "kubernetes_namespace_v1" "web" {}
`;

test.each([
  ['aws_eks_cluster.shop.endpoint', 'may-change'],
  ['module.hidden.endpoint', 'may-change'],
  ['aws_eks_cluster.shop.name', 'waits'],
])('a replacement reaches the objects of a provider that reads %s as %s', async (host, effect) => {
  const { impact } = await diagnosisOf(configuredFrom(host), { replace: ['aws_eks_cluster.shop'] });
  expect(verdicts(impact)['kubernetes_namespace_v1.web']).toBe(effect);
});

test('a lookup with a new argument may change, and so may what uses its result', async () => {
  const impact = await impactOfChanging(
    `
    variable "path" { default = "a" }
    data "local_file" "key" { filename = var.path }
    resource "terraform_data" "user" { triggers_replace = data.local_file.key.content }
    resource "terraform_data" "after" { depends_on = [data.local_file.key] }
  `,
    'var.path',
  );
  expect(verdicts(impact)).toEqual({
    ...mayChange('data.local_file.key', 'terraform_data.user'),
    'terraform_data.after': 'waits',
  });
  expect(effectAt(impact, 'data.local_file.key').sources).toEqual([{ attribute: 'filename', source: 'var.path' }]);
});

test('each changed argument names its own source', async () => {
  const impact = await impactOfChanging(
    `
    variable "name" { default = "a" }
    resource "random_id" "suffix" { keepers = { name = var.name } }
    resource "terraform_data" "both" {
      input            = var.name
      triggers_replace = random_id.suffix.hex
    }
  `,
    'var.name',
  );
  expect(effectAt(impact, 'terraform_data.both')).toMatchObject({
    sources: [
      { attribute: 'input', source: 'var.name' },
      { attribute: 'triggers_replace', source: 'random_id.suffix' },
    ],
    explanation:
      '`input` gets a new value from `var.name`. `triggers_replace` gets a new value from `random_id.suffix`. `triggers_replace` forces a replacement.',
  });
});

test.each(['module.hidden.id', 'timestamp()'])('a doubt about %s does not hide the change beside it', async (other) => {
  const impact = await impactOfChanging(
    `
    variable "name" { default = "a" }
    module "hidden" { source = "acme/hidden/aws" }
    resource "terraform_data" "mixed" { input = "\${${other}}-\${var.name}" }
    resource "terraform_data" "after" {
      input      = ${other}
      depends_on = [terraform_data.mixed]
    }
  `,
    'var.name',
  );
  expect(verdicts(impact)).toEqual({ 'terraform_data.mixed': 'may-change', 'terraform_data.after': 'waits' });
});

test.each([
  'terraform_data.many[*].input',
  'length(terraform_data.many)',
  'try(terraform_data.many[1].input, "none")',
  'length(module.many)',
])('a new count may change all that it repeats, and %s', async (read) => {
  const files = {
    'main.tf': `
      variable "size" { default = 1 }
      resource "terraform_data" "many" {
        count = var.size
        input = "same"
      }
      module "many" {
        source = "./inner"
        count  = var.size
      }
      resource "terraform_data" "reader" { input = ${read} }
    `,
    'inner/main.tf': 'resource "terraform_data" "kept" {\nlifecycle { prevent_destroy = true }\n}',
  };
  const impact = await impactOfChanging(files, 'var.size');
  const kept = 'module.many.terraform_data.kept';
  expect(verdicts(impact)).toEqual(
    mayChange('terraform_data.many', 'module.many (expand)', kept, 'terraform_data.reader'),
  );
  expect(impact.preventDestroy).toEqual([{ id: kept, certain: false }]);
});

test('a dynamic block over a new value may change, though its content is constant', async () => {
  const source = `
    variable "ports" { default = [80] }
    resource "aws_security_group" "web" {
      dynamic "ingress" {
        for_each = var.ports
        content { protocol = "tcp" }
      }
    }
  `;
  expect((await impactOfChanging(source, 'var.ports')).effects).toMatchObject([
    { effect: 'may-change', attributes: ['ingress'] },
  ]);
});

test.each([
  ['', 'Nothing changes.'],
  ['output "name" { value = var.name }', 'Nothing changes, except perhaps `output.name`.'],
  ['resource "terraform_data" "a" { input = local.elsewhere }', 'so more may change.'],
])('says so when nothing changes: %s', async (rest, note) => {
  const impact = await impactOfChanging(`variable "name" { default = "a" }\n${rest}`, 'var.name');
  expect(impact.changesNothing).toBe(true);
  expect(impactNotes(impact)).toEqual([expect.stringContaining(note)]);
});

test('an update may edit any argument, but for one that replaces or is ignored', async () => {
  const impact = await impactOfChanging(
    `
    resource "terraform_data" "edited" { triggers_replace = "a" }
    resource "terraform_data" "input" { triggers_replace = terraform_data.edited.input }
    resource "terraform_data" "output" { triggers_replace = terraform_data.edited.output }
    resource "terraform_data" "trigger" { input = terraform_data.edited.triggers_replace }
    resource "terraform_data" "id" { input = terraform_data.edited.id }
    resource "aws_sqs_queue" "edited" {
      delay_seconds = 1
      tags          = { team = "a" }
      lifecycle { ignore_changes = [tags] }
    }
    resource "terraform_data" "delay" { input = aws_sqs_queue.edited.delay_seconds }
    resource "terraform_data" "watcher" {
      lifecycle { replace_triggered_by = [aws_sqs_queue.edited.delay_seconds] }
    }
    resource "terraform_data" "tags" { input = aws_sqs_queue.edited.tags.team }
  `,
    'terraform_data.edited',
    'aws_sqs_queue.edited',
  );
  expect(verdicts(impact)).toEqual({
    'terraform_data.edited': 'changed',
    'aws_sqs_queue.edited': 'changed',
    'terraform_data.output': 'replaced',
    ...mayChange('terraform_data.input', 'terraform_data.delay', 'terraform_data.watcher'),
    'terraform_data.trigger': 'waits',
    'terraform_data.id': 'waits',
    'terraform_data.tags': 'waits',
  });
});

test('an edit replaces a resource whose type is never updated', async () => {
  const source = `
    resource "random_pet" "name" { prefix = "a" }
    resource "terraform_data" "id" { triggers_replace = random_pet.name.id }
    resource "terraform_data" "prefix" { input = random_pet.name.prefix }
  `;
  expect(verdicts(await impactOfChanging(source, 'random_pet.name'))).toEqual({
    'random_pet.name': 'replaced',
    'terraform_data.id': 'replaced',
    'terraform_data.prefix': 'may-change',
  });
});

test('says why a new value of a write-only argument changes nothing', async () => {
  const source = 'variable "password" {}\nresource "aws_db_instance" "db" { password_wo = var.password }';
  expect((await impactOfChanging(source, 'var.password')).effects).toMatchObject([
    { effect: 'waits', explanation: expect.stringContaining('`password_wo` is write-only') },
  ]);
});

test('a module without source follows the changed provider, and not one that it configures', async () => {
  const source = `
    variable "region" {}
    provider "aws" { region = var.region }
    resource "aws_vpc" "main" {}
    module "eks" { source = "acme/eks/aws" }
    provider "kubernetes" { host = module.eks.endpoint }
    resource "kubernetes_namespace_v1" "web" {}
  `;
  expect(effectAt(await impactOfChanging(source, 'var.region'), 'module.eks').provider).toContain('hashicorp/aws');
});

test('a chosen update that another change reaches is not said to stay in place', async () => {
  const source = `
    resource "other_server" "db" { name = "a" }
    resource "other_user" "app" { server = other_server.db.name }`;
  const impact = await impactOfChanging(source, 'other_server.db', 'other_user.app');
  expect(effectAt(impact, 'other_server.db')).toMatchObject({ inPlace: true });
  const { inPlace, explanation } = effectAt(impact, 'other_user.app');
  expect([inPlace, explanation.includes('in place')]).toEqual([false, false]);
  expect(explanation).toContain('`other_server.db');
});
